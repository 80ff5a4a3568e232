#include "trace_report.hpp"

#include <fmt/core.h>

#include <array>

#include "core/spelling.hpp"
#include "json_text.hpp"

namespace rastile::cli {
namespace {

const char* phase_name(Phase phase) {
    return std::array{"enter", "stay", "exit"}[static_cast<std::size_t>(phase)];
}

const char* response_name(Response response) {
    return response == Response::solid ? "solid" : "trigger";
}

template <class Item, class Format>
std::string traced_list(std::string_view key, const std::vector<Item>& items,
                        const Format& format) {
    std::string text;
    for (const Item& item : items) text += (text.empty() ? "" : ", ") + format(item);
    return fmt::format(R"(, "{}": [{}])", key, text);
}

}  // namespace

std::string trace_as_json(const FilmTrace& trace) {
    const auto actor = [](const FilmTrace::Place& place) {
        return fmt::format(R"({{"name": {}, "position": [{}, {}]}})", json_text(place.actor),
                           place.position.x, place.position.y);
    };
    const auto tile = [](const FilmTrace::TileEvent& event) {
        const TileContact& contact = event.contact;
        return fmt::format(R"({{"actor": {}, "layer": {}, "cell": [{}, {}], "phase": "{}", )"
                           R"("response": "{}", "tile": {}, "normal": [{}, {}]}})",
                           json_text(event.actor), json_text(event.layer), contact.cell.x,
                           contact.cell.y, phase_name(contact.phase),
                           response_name(contact.response), contact.tile, contact.normal.x,
                           contact.normal.y);
    };
    const auto pair = [](const FilmTrace::PairEvent& event) {
        return fmt::format(R"({{"actors": [{}, {}], "phase": "{}"}})", json_text(event.first),
                           json_text(event.second), phase_name(event.phase));
    };
    return traced_list("actors", trace.actors, actor) +
           traced_list("tile_contacts", trace.tile_contacts, tile) +
           traced_list("contacts", trace.contacts, pair);
}

std::string trace_as_text(const FilmTrace& trace, int frame) {
    std::string text = fmt::format("frame {}\n", frame);
    for (const auto& [actor, position] : trace.actors) {
        text += fmt::format("  {} at ({}, {})\n", in_quotes(actor), position.x, position.y);
    }
    for (const auto& [actor, layer, contact] : trace.tile_contacts) {
        text += fmt::format("  {:5} {} and {} cell ({}, {}) of {}\n", phase_name(contact.phase),
                            in_quotes(actor), response_name(contact.response), contact.cell.x,
                            contact.cell.y, in_quotes(layer));
    }
    for (const auto& [first, second, phase] : trace.contacts) {
        text += fmt::format("  {:5} {} and {}\n", phase_name(phase), in_quotes(first),
                            in_quotes(second));
    }
    return text;
}

}  // namespace rastile::cli
