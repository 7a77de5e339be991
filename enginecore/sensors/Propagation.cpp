#include "sensors/Propagation.h"

#include <numbers>

namespace tilth {
namespace {

/// The line from one antenna to the other, over the path's stations or, if `isSmooth`, over level ground.
struct SightLine {
    const RadioPath& path;
    glm::dvec2 ends;
    bool isSmooth;

    /// Calls `visit(distance, height of the station above the line)`.
    template <class Visit>
    void forStations(Visit visit) const {
        const double rise = (ends.y - ends.x) / path.length;
        for (const auto& [distance, height] : path.stations)
            if (isSmooth || !std::isnan(height))
                visit(distance, (isSmooth ? 0 : height) + path.bulgeAt(distance) - ends.x - rise * distance);
    }

    double clearance(double wavelength) const {
        double least = INFINITY; // Squared, with its sign, which spares a root at each station.
        forStations([&](double distance, double above) {
            least = std::min(least, -above * std::abs(above) / (distance * (path.length - distance)));
        });
        return std::isinf(least)
                   ? least
                   : std::copysign(std::sqrt(std::abs(least) * path.length / wavelength), least);
    }

    double bullingtonLoss(double wavelength) const {
        double clear = clearance(wavelength);
        if (clear < 0) {
            // The two horizon rays cross at an edge that stands for all the obstacles.
            glm::dvec2 steepest(0);
            forStations([&](double distance, double above) {
                steepest = glm::max(steepest, above / glm::dvec2(distance, path.length - distance));
            });
            const double edge = path.length * steepest.y / (steepest.x + steepest.y);
            clear = -steepest.x * edge / fresnelRadius(edge, path.length - edge, wavelength);
        }
        const double edgeLoss = knifeEdgeLoss(-std::numbers::sqrt2 * clear);
        return edgeLoss + (1 - std::exp(-edgeLoss / 6)) * (10 + 0.02 * path.length / 1000);
    }
};

/// The heights at both ends of the straight line that fits the ground best, lowered under any obstruction.
glm::dvec2 smoothSurfaceOf(const RadioPath& path) {
    glm::dvec2 moments(0);
    double highest = 0;
    glm::dvec2 steepest(0);
    Profile::Station last = path.ground.front();
    for (const Profile::Station& next : path.ground) {
        if (std::isnan(next.height))
            continue;
        moments +=
            (next.distance - last.distance) *
            glm::dvec2(next.height + last.height, next.height * (2 * next.distance + last.distance) +
                                                      last.height * (next.distance + 2 * last.distance));
        last = next;
        if (const double above = next.height - path.lineAt(next.distance);
            above > 0 && next.distance > 0 && next.distance < path.length) {
            highest = std::max(highest, above);
            steepest = glm::max(steepest, above / glm::dvec2(next.distance, path.length - next.distance));
        }
    }
    glm::dvec2 ends =
        glm::dvec2(2 * moments.x * path.length - moments.y, moments.y - moments.x * path.length) /
        (path.length * path.length);
    if (highest > 0)
        ends -= highest * steepest / (steepest.x + steepest.y);
    return glm::min(ends, {path.ground.front().height, path.ground.back().height});
}

/// The first term of the series for diffraction round a sphere of average land.
double firstTermLoss(double metres, glm::dvec2 antennas, double radius, double wavelength,
                     Polarisation polarisation) {
    constexpr double permittivity = 22;
    constexpr double siemensPerMetre = 0.003;
    const double gigahertz = 0.299792458 / wavelength;
    const double kilometresRadius = radius / 1000;
    const double conduction = 18 * siemensPerMetre / gigahertz;
    const double admittance =
        0.036 / std::cbrt(kilometresRadius * gigahertz) /
        std::sqrt(std::hypot(permittivity - 1, conduction)) *
        (polarisation == Polarisation::Vertical ? std::hypot(permittivity, conduction) : 1);
    const double squared = admittance * admittance;
    const double beta = (1 + squared * (1.6 + 0.67 * squared)) / (1 + squared * (4.5 + 1.53 * squared));

    const double reach =
        21.88 * beta * std::cbrt(gigahertz / (kilometresRadius * kilometresRadius)) * metres / 1000;
    double gain = reach >= 1.6 ? 11 + 10 * std::log10(reach) - 17.6 * reach
                               : -20 * std::log10(reach) - 5.6488 * std::pow(reach, 1.425);
    for (const double antenna : {antennas.x, antennas.y}) {
        const double height =
            0.9575 * beta * beta * std::cbrt(gigahertz * gigahertz / kilometresRadius) * antenna;
        gain += std::max(height > 2 ? 17.6 * std::sqrt(height - 1.1) - 5 * std::log10(height - 1.1) - 8
                                    : 20 * std::log10(height + 0.1 * height * height * height),
                         2 + 20 * std::log10(admittance));
    }
    return -gain;
}

double sphericalEarthLoss(double metres, glm::dvec2 antennas, double radius, double wavelength,
                          Polarisation polarisation) {
    const double roots = std::sqrt(antennas.x) + std::sqrt(antennas.y);
    if (metres >= std::sqrt(2 * radius) * roots)
        return firstTermLoss(metres, antennas, radius, wavelength, polarisation);

    // Within the horizon, the loss fades as the line clears the place where the ground reflects.
    const double tilt = (antennas.x - antennas.y) / (antennas.x + antennas.y);
    const double bulge = metres * metres / (4 * radius * (antennas.x + antennas.y));
    const double shift =
        2 * std::sqrt((bulge + 1) / (3 * bulge)) *
        std::cos((std::numbers::pi + std::acos(1.5 * tilt * std::sqrt(3 * bulge / std::pow(bulge + 1, 3)))) /
                 3);
    const double near = metres * (1 + std::clamp(shift, -1 + 1e-9, 1 - 1e-9)) / 2;
    const double far = metres - near;
    const double clear =
        ((antennas.x - near * near / (2 * radius)) * far + (antennas.y - far * far / (2 * radius)) * near) /
        metres;
    const double wanted = 0.552 * fresnelRadius(near, far, wavelength);
    if (clear > wanted)
        return 0;
    const double grazing = metres * metres / (2 * roots * roots);
    return (1 - clear / wanted) *
           std::max(firstTermLoss(metres, antennas, grazing, wavelength, polarisation), 0.0);
}

} // namespace

double freeSpaceLoss(double metres, double wavelength) {
    return 20 * std::log10(4 * std::numbers::pi * std::max(metres, wavelength) / wavelength);
}

double fresnelRadius(double toOneEnd, double toOther, double wavelength) {
    return std::sqrt(wavelength * toOneEnd * toOther / (toOneEnd + toOther));
}

double knifeEdgeLoss(double v) {
    return v > -0.78 ? 6.9 + 20 * std::log10(std::hypot(v - 0.1, 1) + v - 0.1) : 0;
}

double RadioPath::clearance(double wavelength) const {
    return SightLine{*this, {fromHeight, toHeight}, false}.clearance(wavelength);
}

double RadioPath::diffractionLoss(double wavelength, Polarisation polarisation) const {
    if (stations.empty())
        return 0;
    const glm::dvec2 ends(fromHeight, toHeight);
    const glm::dvec2 antennas = ends - smoothSurfaceOf(*this);
    return SightLine{*this, ends, false}.bullingtonLoss(wavelength) +
           std::max(sphericalEarthLoss(length, antennas, earthRadius, wavelength, polarisation) -
                        SightLine{*this, antennas, true}.bullingtonLoss(wavelength),
                    0.0);
}

} // namespace tilth
