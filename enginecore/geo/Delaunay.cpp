#include "geo/Delaunay.h"

#include "base/Parallel.h"

#include <CGAL/Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Triangulation_face_base_with_info_2.h>
#include <CGAL/Triangulation_vertex_base_with_info_2.h>

namespace tilth {

namespace {

using SiteKernel = CGAL::Exact_predicates_inexact_constructions_kernel;
using NumberedTriangulation = CGAL::Delaunay_triangulation_2<
    SiteKernel,
    CGAL::Triangulation_data_structure_2<CGAL::Triangulation_vertex_base_with_info_2<int, SiteKernel>>>;

NumberedTriangulation triangulationOf(std::span<const Point> sites) {
    std::vector<std::pair<SiteKernel::Point_2, int>> numbered;
    numbered.reserve(sites.size());
    for (size_t index = 0; index < sites.size(); ++index)
        if (const Point site = sites[index];
            std::isfinite(site.x + site.y)) // The exact predicates need that.
            numbered.emplace_back(SiteKernel::Point_2(site.x, site.y), int(index));
    return {numbered.begin(), numbered.end()};
}

} // namespace

std::vector<glm::ivec3> delaunayTriangles(std::span<const Point> sites) {
    const NumberedTriangulation triangulation = triangulationOf(sites);
    std::vector<glm::ivec3> triangles;
    for (const auto face : triangulation.finite_face_handles())
        triangles.emplace_back(face->vertex(0)->info(), face->vertex(1)->info(), face->vertex(2)->info());
    return triangles;
}

DelaunayGraph delaunayGraph(std::span<const Point> sites) {
    using Triangulation = NumberedTriangulation;
    const Triangulation triangulation = triangulationOf(sites);

    DelaunayGraph graph{{}, std::vector<bool>(sites.size())};
    graph.edges.reserve(3 * sites.size());
    for (const auto vertex : triangulation.finite_vertex_handles())
        graph.distinct[vertex->info()] = true;
    for (const auto& [face, opposite] : triangulation.finite_edges())
        graph.edges.emplace_back(std::minmax(face->vertex(Triangulation::cw(opposite))->info(),
                                             face->vertex(Triangulation::ccw(opposite))->info()));
    // CGAL's order depends on addresses, and later sums must not.
    std::ranges::sort(graph.edges);
    return graph;
}

Result<std::vector<GridTriangle>> refineDelaunay(std::vector<glm::ivec2> samples, double tolerance,
                                                 const std::function<Misfit(const GridTriangle&)>& misfitOf,
                                                 const Job& job) {
    /// CGAL uses a face again for another triangle, so a measurement notes which one it was of.
    struct Measurement {
        GridTriangle corners{};
        Misfit misfit;
    };
    using Kernel = CGAL::Exact_predicates_inexact_constructions_kernel;
    using Structure =
        CGAL::Triangulation_data_structure_2<CGAL::Triangulation_vertex_base_2<Kernel>,
                                             CGAL::Triangulation_face_base_with_info_2<Measurement, Kernel>>;
    CGAL::Delaunay_triangulation_2<Kernel, Structure> triangulation;

    size_t verticesBefore = 0;
    while (!samples.empty()) {
        std::vector<Kernel::Point_2> points(samples.size());
        std::ranges::transform(samples, points.begin(),
                               [](glm::ivec2 sample) { return Kernel::Point_2(sample.x, sample.y); });
        triangulation.insert(points.begin(), points.end());

        std::vector<Measurement*> stale;
        for (const auto face : triangulation.finite_face_handles()) {
            GridTriangle corners{};
            for (int corner = 0; corner < 3; ++corner)
                corners[corner] = {face->vertex(corner)->point().x(), face->vertex(corner)->point().y()};
            if (std::exchange(face->info().corners, corners) != corners)
                stale.push_back(&face->info());
        }
        TILTH_CHECK(parallelFor(int(stale.size()), job.silent(),
                                [&](int index) { stale[index]->misfit = misfitOf(stale[index]->corners); }));

        double worst = 0;
        for (const auto face : triangulation.finite_face_handles())
            worst = std::max(worst, face->info().misfit.error);
        // Taking only the worse half at a time gives nearly as few triangles as one sample at a time would.
        samples.clear();
        for (const auto face : triangulation.finite_face_handles())
            if (const Misfit& misfit = face->info().misfit; misfit.error > std::max(tolerance, worst / 2))
                samples.push_back(misfit.sample);
        if (triangulation.number_of_vertices() ==
            std::exchange(verticesBefore, triangulation.number_of_vertices()))
            break; // What is left is rounding at the corners themselves.
        job.report(worst > tolerance ? tolerance / worst : 1);
    }

    std::vector<GridTriangle> triangles;
    for (const auto face : triangulation.finite_face_handles())
        triangles.push_back(face->info().corners);
    return triangles;
}

} // namespace tilth
