// Builds a terrain, drops a mass on its middle, and checks that it comes to lie there.
#include <tilth/physics.h>
#include <tilth/scene.h>

#include <cmath>
#include <cstdio>
#include <initializer_list>

int main() {
    TilthScene* scene = tilthSceneCreate();
    int failed = tilthSceneRun(scene, "new --size 65 --set noise.height=1 --set noise.offset-east=90");
    int columns = 0;
    int rows = 0;
    double cell = 0;
    const float* heights = tilthSceneHeights(scene, &columns, &rows, &cell);
    if (failed || !heights)
        return std::puts(tilthSceneMessage(scene));

    TilthEngine* engine = tilthCreate();
    failed += tilthSetGround(engine, heights, columns, rows, cell) +
              tilthDeclare(engine, "mass", TilthDense, TilthDouble, 1);
    for (const char* name : {"position", "velocity", "force"})
        failed += tilthDeclare(engine, name, TilthDense, TilthDouble, 3);
    for (const char* law : {"motion", "gravity", "contact"})
        failed += tilthSwitchLaw(engine, law, 1);
    failed += tilthSetField(
        engine, "gravity-field", 4, [](void*, const double*, double* pull) { pull[1] = -9.81; }, nullptr);
    failed += tilthAddBodies(engine, 1) + tilthSetStep(engine, 0.004);
    *static_cast<double*>(tilthColumn(engine, "mass", 0)) = 1;
    double& height = *static_cast<double*>(tilthColumn(engine, "position", 1)) = 20;
    failed += tilthAdvance(engine, 10);

    const double gap = height - heights[32 * 65 + 32];
    std::printf("It lies %.4f m from the ground.\n", gap);
    tilthDestroy(engine);
    tilthSceneDestroy(scene);
    return failed + (std::abs(gap) < 0.01 ? 0 : 1);
}
