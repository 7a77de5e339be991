#include "geo/Delaunay.h"

#include <CGAL/Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Triangulation_vertex_base_with_info_2.h>

namespace tilth {

DelaunayGraph delaunayGraph(std::span<const Point> sites) {
    using Kernel = CGAL::Exact_predicates_inexact_constructions_kernel;
    using Structure =
        CGAL::Triangulation_data_structure_2<CGAL::Triangulation_vertex_base_with_info_2<int, Kernel>>;
    using Triangulation = CGAL::Delaunay_triangulation_2<Kernel, Structure>;

    std::vector<std::pair<Kernel::Point_2, int>> numbered;
    numbered.reserve(sites.size());
    for (const Point site : sites)
        numbered.emplace_back(Kernel::Point_2(site.x, site.y), int(numbered.size()));
    const Triangulation triangulation(numbered.begin(), numbered.end());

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

} // namespace tilth
