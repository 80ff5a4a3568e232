// Times shortest paths between random cells of a map, in rastile and with Boost.Graph's A*.
//
//     path_searches open|scattered|rooms|swamp SIDE SEARCHES
//
// It prints the mean microseconds of a search for each, the searches whose costs differ, and the
// microseconds of rastile's first pass, in which it reads the map. Boost's graph is built
// beforehand, in its most compact form, and that is not timed.

#include <rastile/runtime/navigation.hpp>

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

#include <cstdio>
#include <ctime>
#include <random>
#include <string>
#include <vector>

namespace {

using namespace rastile;

constexpr Tile wall = 1;
constexpr Tile mud = 2;
constexpr int mud_cost = 4;
constexpr int straight = 70;
constexpr int diagonal = 99;

struct Maze {
    int side = 0;
    std::vector<Tile> tiles;

    Maze(const std::string& kind, int cells) : side(cells) {
        constexpr int room = 16;
        std::mt19937 random(1);
        const auto tile_at = [&](int x, int y) -> Tile {
            if (kind == "open") return random() % 50 == 0 ? wall : no_tile;
            if (kind == "scattered") return random() % 4 == 0 ? wall : no_tile;
            if (kind == "swamp") return random() % 8 == 0 ? wall : random() % 2 * mud;
            return (x % room == 0 || y % room == 0) && random() % 8 != 0 ? wall : no_tile;
        };
        for (int cell = 0; cell < side * side; ++cell) {
            tiles.push_back(tile_at(cell % side, cell / side));
        }
    }

    [[nodiscard]] int index_of(Point cell) const { return cell.y * side + cell.x; }
    [[nodiscard]] bool is_open(Point cell) const {
        return Rect{0, 0, side, side}.contains(cell) && tiles[index_of(cell)] != wall;
    }
};

class RastilePaths {
public:
    explicit RastilePaths(const Maze& maze)
        : placement_(
              scene_.place(Tilemap::from_grid(sheet(), {maze.side, maze.side}, maze.tiles))) {
        world_.add(placement_, {.by_tile = {{wall, {Response::solid}}}});
    }

    /// In seventieths of a cell; -1 if there is no path.
    long cost(Point from, Point to) {
        const Path path = grid_.find_path(from, to);
        return path ? std::lround(path.cost * straight) : -1;
    }

private:
    static std::shared_ptr<const Sheet> sheet() {
        const auto image = std::make_shared<const Image>(Size{32, 16});
        return std::make_shared<const Sheet>(image, SheetGrid{{16, 16}});
    }

    Scene scene_;
    CollisionWorld world_{scene_};
    PlacementId placement_;
    NavGrid grid_{world_, placement_, {.costs = {{mud, mud_cost}}}};
};

class BoostPaths {
public:
    explicit BoostPaths(const Maze& maze)
        : maze_(maze),
          graph_(graph_of(maze)),
          before_(maze.tiles.size()),
          costs_(maze.tiles.size()),
          ranks_(maze.tiles.size()),
          colors_(maze.tiles.size()) {}

    long cost(Point from, Point to) {
        const Vertex goal = maze_.index_of(to);
        const auto estimate = [&](Vertex vertex) {
            const int x = std::abs(static_cast<int>(vertex) % maze_.side - to.x);
            const int y = std::abs(static_cast<int>(vertex) / maze_.side - to.y);
            return std::max(x, y) * straight + std::min(x, y) * (diagonal - straight);
        };
        try {
            boost::astar_search(graph_, maze_.index_of(from), estimate,
                                boost::visitor(StopAt{{}, goal})
                                    .weight_map(boost::get(&Edge::cost, graph_))
                                    .predecessor_map(before_.data())
                                    .distance_map(costs_.data())
                                    .rank_map(ranks_.data())
                                    .color_map(colors_.data()));
        } catch (const Arrived&) {
            return costs_[goal];
        }
        return -1;
    }

private:
    struct Edge {
        int cost = 0;
    };
    using Vertex = std::uint32_t;
    using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Edge,
                                                     boost::no_property, Vertex, Vertex>;

    /// Boost's documented way to end a search.
    struct Arrived : std::exception {};
    struct StopAt : boost::default_astar_visitor {
        Vertex goal = 0;

        void examine_vertex(Vertex vertex, const Graph& /*graph*/) const {
            if (vertex == goal) throw Arrived();
        }
    };

    static Graph graph_of(const Maze& maze) {
        std::vector<std::pair<Vertex, Vertex>> ends;
        std::vector<Edge> edges;
        for (int index = 0; index < std::ssize(maze.tiles); ++index) {
            const Point from{index % maze.side, index / maze.side};
            for (int way = 0; way < 9; ++way) {
                const Point to = from + Point{way % 3 - 1, way / 3 - 1};
                if (to == from || !maze.is_open(from) || !maze.is_open(to) ||
                    !maze.is_open({from.x, to.y}) || !maze.is_open({to.x, from.y})) {
                    continue;
                }
                ends.emplace_back(index, maze.index_of(to));
                edges.push_back({(way % 2 == 0 ? diagonal : straight) *
                                 (maze.tiles[maze.index_of(to)] == mud ? mud_cost : 1)});
            }
        }
        return {boost::edges_are_sorted, ends.begin(), ends.end(), edges.begin(),
                static_cast<Vertex>(maze.tiles.size())};
    }

    const Maze& maze_;
    Graph graph_;
    std::vector<Vertex> before_;
    std::vector<int> costs_;
    std::vector<int> ranks_;
    std::vector<boost::default_color_type> colors_;
};

struct Pass {
    double microseconds = 0;  ///< Of processor time, for each search.
    std::vector<long> costs;
};

/// Searches from each of `stops` to the next.
template <class Paths>
Pass time_pass(Paths& paths, const std::vector<Point>& stops) {
    Pass pass;
    const auto start = std::clock();
    for (std::size_t i = 1; i < stops.size(); ++i) {
        pass.costs.push_back(paths.cost(stops[i - 1], stops[i]));
    }
    pass.microseconds = static_cast<double>(std::clock() - start) * 1e6 / CLOCKS_PER_SEC /
                        static_cast<double>(pass.costs.size());
    return pass;
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 4) {
        std::fputs("usage: path_searches open|scattered|rooms|swamp SIDE SEARCHES\n", stderr);
        return 2;
    }
    const Maze maze(argv[1], std::max(std::stoi(argv[2]), 8));
    std::mt19937 random(2);
    std::vector<Point> stops;
    while (std::ssize(stops) <= std::max(std::stoi(argv[3]), 1)) {
        const Point cell{static_cast<int>(random() % maze.side),
                         static_cast<int>(random() % maze.side)};
        if (maze.is_open(cell)) stops.push_back(cell);
    }
    RastilePaths ours(maze);
    BoostPaths theirs(maze);
    const double first_us = time_pass(ours, stops).microseconds;
    double our_us = HUGE_VAL;
    double their_us = HUGE_VAL;
    int different = 0;
    for (int round = 0; round < 3; ++round) {
        const Pass our = time_pass(ours, stops);
        const Pass their = time_pass(theirs, stops);
        our_us = std::min(our_us, our.microseconds);
        their_us = std::min(their_us, their.microseconds);
        for (std::size_t i = 0; i < our.costs.size(); ++i) {
            different += our.costs[i] != their.costs[i] ? 1 : 0;
        }
    }
    std::printf("%.1f %.1f %d %.1f\n", our_us, their_us, different, first_us);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
