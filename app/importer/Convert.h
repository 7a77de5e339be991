#pragma once

#include <assimp/types.h>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace tilth {

inline glm::vec3 toGlm(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}
inline glm::quat toGlm(const aiQuaternion& q) {
    return {q.w, q.x, q.y, q.z};
}
inline glm::mat4 toGlm(const aiMatrix4x4& m) {
    return glm::transpose(glm::make_mat4(&m.a1));
}

} // namespace tilth
