#include "collision/regions.hpp"

#include "collision/state.hpp"

namespace rastile::collision {
namespace {

auto region_key(const TileTouch& touch) {
    return std::tuple{touch.layer_serial, touch.region, touch.response};
}

/// Touches connect only if no teleport came between them.
auto place_key(const TileTouch& touch) {
    return std::tuple{touch.teleports, touch.cell.y, touch.cell.x};
}

/// A layer can have been removed since it was touched.
Lattice lattice_of(std::span<const Layer> layers, std::uint32_t serial) {
    const auto layer = std::ranges::find(layers, serial, &Layer::serial);
    return Lattice(layer != layers.end() ? layer->grid->tilemap().projection() : Projection{});
}

std::uint32_t root_of(auto nodes, std::uint32_t index) {
    while (nodes[index].parent != index) {
        index = nodes[index].parent = nodes[nodes[index].parent].parent;
    }
    return index;
}

}  // namespace

std::span<const RegionContacts::Event> RegionContacts::compare(std::span<const TileTouch> held,
                                                               std::span<const TileTouch> fresh,
                                                               std::uint32_t teleports,
                                                               std::span<const Layer> layers,
                                                               std::vector<TileTouch>& lasting) {
    nodes_.clear();
    events_.clear();
    for (const TileTouch& touch : held) {
        nodes_.push_back({touch, touch.live ? Age::held : Age::first});
        nodes_.back().touch.teleports = 0;
    }
    for (const TileTouch& touch : fresh) {
        const bool live = touch.live && touch.teleports == teleports;
        nodes_.push_back({touch, live ? Age::live : Age::passed});
    }
    std::ranges::sort(nodes_, {}, [](const Node& node) {
        const Point normal = node.touch.normal;
        return std::tuple{
            region_key(node.touch), place_key(node.touch), node.age, normal.y, normal.x,
            node.touch.tile};
    });
    for (auto first = nodes_.begin(); first != nodes_.end();) {
        const auto end = std::find_if(first, nodes_.end(), [&](const Node& node) {
            return region_key(node.touch) != region_key(first->touch);
        });
        connect({first, end}, lattice_of(layers, first->touch.layer_serial));
        report({first, end}, lasting);
        first = end;
    }
    return events_;
}

/// All that the body touched at one moment is one contact, even across a gap.
void RegionContacts::connect(std::span<Node> region, const Lattice& lattice) {
    const auto join = [&](std::uint32_t a, std::uint32_t b) {
        a = root_of(region, a);
        b = root_of(region, b);
        region[std::max(a, b)].parent = std::min(a, b);
    };
    for (std::uint32_t index = 0; index < region.size(); ++index) region[index].parent = index;
    std::optional<std::uint32_t> before;
    std::optional<std::uint32_t> now;
    for (std::uint32_t index = 0; index < region.size(); ++index) {
        const Node& node = region[index];
        if (node.age <= Age::held) join(index, *(before = before.value_or(index)));
        if (node.age == Age::live) join(index, *(now = now.value_or(index)));
        if (node.age == Age::first) continue;
        const auto join_at = [&](Point cell) {
            const std::tuple key{node.touch.teleports, cell.y, cell.x};
            const auto key_of = [](const Node& other) { return place_key(other.touch); };
            const std::span<Node> there(std::ranges::lower_bound(region, key, {}, key_of),
                                        std::ranges::upper_bound(region, key, {}, key_of));
            if (there.empty() || there.back().age == Age::first) return;
            join(index, static_cast<std::uint32_t>(&there.back() - region.data()));
        };
        join_at(node.touch.cell);
        const Point site = lattice.site_of(node.touch.cell);
        for (const Point step : lattice.steps(true)) join_at(lattice.cell_of(site + step));
    }
}

void RegionContacts::report(std::span<Node> region, std::vector<TileTouch>& lasting) {
    const auto index_of = [&](Age age) {
        return static_cast<std::uint32_t>(std::ranges::find(region, age, &Node::age) -
                                          region.begin());
    };
    const auto set_of = [&](std::uint32_t index) {
        return index < region.size() ? std::optional(root_of(region, index)) : std::nullopt;
    };
    const std::uint32_t first = index_of(Age::first);
    const std::uint32_t live = index_of(Age::live);
    const auto old_set = set_of(first);
    const auto new_set = set_of(live);

    if (old_set && old_set != new_set) events_.push_back({region[first].touch, Phase::exit});
    // Whatever is brushed while a contact lasts is part of that contact.
    const bool lasts = old_set && old_set == new_set;
    for (std::uint32_t index = 0; index < region.size() && !lasts; ++index) {
        if (region[index].parent != index || index == old_set || index == new_set) continue;
        events_.push_back({region[index].touch, Phase::enter});
        events_.push_back({region[index].touch, Phase::exit});
    }
    if (!new_set) return;
    TileTouch begun = region[lasts ? first : live].touch;
    begun.normal = region[live].touch.normal;
    begun.live = false;
    events_.push_back({begun, lasts ? Phase::stay : Phase::enter});
    lasting.push_back(begun);
    for (const Node& node : region) {
        if (node.age == Age::live) lasting.push_back(node.touch);
    }
}

}  // namespace rastile::collision
