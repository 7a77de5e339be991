#include "laws/Stars.h"

#include <CL/opencl.hpp>

#include <cstdlib>
#include <filesystem>
#include <optional>

namespace tilth {

namespace {

constexpr const char* kernelSource = R"(
kernel void pull(global const float4* stars, int count, float softSquared, global float4* pulls) {
    const float3 place = stars[get_global_id(0)].xyz;
    float3 sum = 0;
    for (int other = 0; other < count; ++other) {
        const float3 offset = stars[other].xyz - place;
        const float near = rsqrt(dot(offset, offset) + softSquared);
        sum += offset * (stars[other].w * near * near * near);
    }
    pulls[get_global_id(0)] = (float4)(sum, 0);
})";

class NBodyOpenCl : public Stars {
public:
    static constexpr std::array parameters{constant, softening};

    bool step(const Step& step) {
        if (step.bodies == 0)
            return true;
        if (!queue_ && !start())
            return step.fail("there is no OpenCL device; use the law nbody");
        load(step);
        const cl::Buffer in(*queue_, stars.begin(), stars.end(), true);
        const cl::Buffer out(context_, CL_MEM_WRITE_ONLY, std::span(stars).size_bytes());
        cl::KernelFunctor<cl::Buffer, int, float, cl::Buffer> launch(kernel_);
        launch({*queue_, cl::NDRange(step.bodies)}, in, int(step.bodies), softSquared, out);
        cl::copy(*queue_, out, stars.begin(), stars.end());
        for (size_t body = 0; body < step.bodies; ++body)
            addPull(step, body, stars[body]);
        return true;
    }

private:
    /// On a graphics card if there is one.
    bool start() {
        if (cl_uint count = 0; clGetPlatformIDs(0, nullptr, &count) != CL_SUCCESS)
            return false; // The C++ call would throw.
        std::vector<cl::Platform> platforms;
        cl::Platform::get(&platforms);
        for (const cl_device_type type :
             {cl_device_type(CL_DEVICE_TYPE_GPU), cl_device_type(CL_DEVICE_TYPE_ALL)})
            for (const cl::Platform& platform : platforms)
                if (cl_device_id device = nullptr;
                    clGetDeviceIDs(platform(), type, 1, &device, nullptr) == CL_SUCCESS) {
                    context_ = cl::Context(cl::Device(device));
                    kernel_ = cl::Kernel(cl::Program(context_, kernelSource, true), "pull");
                    queue_.emplace(context_);
                    return true;
                }
        return false;
    }

    cl::Context context_;
    cl::Kernel kernel_;
    std::optional<cl::CommandQueue> queue_;
};

/// Asking OpenCL itself would load every driver, which takes long.
bool hasDriver() {
    const char* folder = std::getenv("OCL_ICD_VENDORS");
    std::error_code missing;
    return !std::filesystem::is_empty(folder ? folder : "/etc/OpenCL/vendors", missing) && !missing;
}

} // namespace

} // namespace tilth

const TilthLaw* tilthLaw() {
    if (!tilth::hasDriver())
        return nullptr;
    return tilth::describeLaw<tilth::NBodyOpenCl>(
        "nbody-opencl", TilthForce,
        "Masses attract each other, worked out on an OpenCL device. Use it instead of nbody.");
}
