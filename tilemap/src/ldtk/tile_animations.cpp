#include "ldtk/tile_animations.hpp"

#include <fmt/core.h>

#include <charconv>

namespace rastile::ldtk {
namespace {

/// Reads what follows the keyword.
class FrameListParser {
public:
    explicit FrameListParser(std::string_view text) : rest_(text) {}

    /// Empty if it is malformed.
    std::vector<TileFrame> parse() {
        constexpr int longest_ms = 3'600'000;
        std::vector<TileFrame> frames;
        TileFrame frame{.duration_ms = 100};
        if (!take('(')) return {};
        do {
            if (!take_number(frame.index) || (take(':') && !take_number(frame.duration_ms)) ||
                frame.duration_ms < 1 || frame.duration_ms > longest_ms ||
                frames.size() == most_frames) {
                return {};
            }
            frames.push_back(frame);
        } while (take(','));
        if (!take(')')) return {};
        return frames;
    }

private:
    void skip_spaces() {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    }

    bool take(char wanted) {
        skip_spaces();
        if (!rest_.starts_with(wanted)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    template <class Number>
    bool take_number(Number& number) {
        skip_spaces();
        const auto [end, error] =
            std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
        rest_.remove_prefix(end - rest_.data());
        return error == std::errc{};
    }

    std::string_view rest_;
};

}  // namespace

std::map<std::uint32_t, std::vector<TileFrame>> read_tile_animations(
    Json tileset, const std::function<bool(std::uint32_t)>& has_tile, Reading& reading) {
    constexpr std::string_view keyword = "rastile.animate";
    std::map<std::uint32_t, std::vector<TileFrame>> animations;
    for (const Json entry : tileset["customData"].items()) {
        const std::string_view data = entry["data"].string_or();
        const std::size_t start = data.find(keyword);
        if (start == std::string_view::npos) continue;
        const std::uint32_t index = entry["tileId"].as_int(0);
        std::vector<TileFrame> frames =
            FrameListParser(data.substr(start + keyword.size())).parse();
        const auto lacking = std::ranges::find_if_not(frames, has_tile, &TileFrame::index);
        if (frames.empty()) {
            reading.fault("bad-animation", at(entry["data"]),
                          fmt::format("the animation of tile {} cannot be read", index),
                          fmt::format("write rastile.animate(4:150, 5, 6): up to {} tile ids, "
                                      "with durations from 1 ms to an hour",
                                      most_frames));
        } else if (lacking != frames.end() || !has_tile(index)) {
            reading.fault(
                "bad-animation", at(entry["data"]),
                fmt::format("the animation of tile {} needs tile {}, which the image lacks", index,
                            lacking != frames.end() ? lacking->index : index),
                "name whole tiles of the same tileset, by the ids that LDtk shows");
        } else {
            animations[index] = std::move(frames);
        }
    }
    return animations;
}

}  // namespace rastile::ldtk
