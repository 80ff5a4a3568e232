#include "report/evidence.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "core/file.hpp"
#include "report/folder.hpp"
#include "report/patches.hpp"

namespace rastile::golden {
namespace {

using ViewJson = nlohmann::ordered_json;

constexpr std::size_t most_regions = 32;

std::string to_base64(std::string_view bytes) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text((bytes.size() + 2) / 3 * 4, '=');
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::string_view group = bytes.substr(at, 3);
        std::uint32_t bits = 0;
        for (std::size_t n = 0; n < group.size(); ++n) {
            bits |= static_cast<std::uint8_t>(group[n]) << (16 - 8 * n);
        }
        for (std::size_t n = 0; n <= group.size(); ++n) {
            text[at / 3 * 4 + n] = digits[bits >> (18 - 6 * n) & 63];
        }
    }
    return text;
}

std::string png_bytes(const Image& image, const PngOptions& png) {
    std::string bytes;
    stream_png(
        image.size(), picture_of(image).rows, [&](std::string_view more) { bytes += more; }, png);
    return bytes;
}

ViewJson view_json(Rect rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}

ViewJson view_json(const OwnerMap& map, const PngOptions& png) {
    // As one string, since a tree of so many numbers would take several times the memory.
    std::string owners;
    for (const auto& [behind, text, cell] : map.owners) {
        for (const int number : {static_cast<int>(behind), text, cell.x, cell.y})
            owners += std::to_string(number) + ' ';
    }
    ViewJson json{{"area", view_json(map.area)},
                  {"scale", {map.scale.x, map.scale.y}},
                  {"fronts", to_base64(png_bytes(map.fronts, png))},
                  {"owners", std::move(owners)}};
    json["texts"] = map.texts;
    return json;
}

ViewJson view_json(const BlamedRegion& blamed) {
    ViewJson json{{"bounds", view_json(blamed.region.bounds)},
                  {"pixels", blamed.region.pixels},
                  {"blame", ViewJson::array()},
                  {"more_blame", blamed.more_blame}};
    for (const Culprit& culprit : blamed.blame) json["blame"].push_back(culprit.text);
    return json;
}

/// The first regions get the most culprits, and each gets a few.
void blame_regions(Result& result, const Blamer& blamer, std::span<const Cluster> clusters,
                   const std::vector<Patch>& patches) {
    result.blamed = true;
    std::ptrdiff_t spare = 512;
    for (std::size_t n = 0; n < clusters.size(); ++n) {
        const Patch* best = nullptr;
        const auto share = [&](const Patch& patch) {
            return patch.bounds.intersected(clusters[n].region.bounds).area();
        };
        for (const Patch& patch : patches) {
            if (patch.step == 1 && (best == nullptr || share(patch) > share(*best))) best = &patch;
        }
        const auto differs = [&](Point pixel) {
            return best->mask.at(pixel.x - best->bounds.x, pixel.y - best->bounds.y) != 0;
        };
        blamer.blame(result.regions[n], best->bounds, differs,
                     std::clamp<std::ptrdiff_t>(spare, 8, 256));
        spare -= std::ssize(result.regions[n].blame);
    }
}

/// Writes the script that hands the page a result's regions and patches.
void write_view(const Result& result, const Evidence& evidence, std::vector<Patch> patches,
                const std::filesystem::path& out, const PngOptions& png) {
    ViewJson view{{"name", result.name}, {"regions", ViewJson::array()}};
    for (const BlamedRegion& region : result.regions) view["regions"].push_back(view_json(region));
    for (Patch& patch : patches) {
        ViewJson json{{"bounds", view_json(patch.bounds)}, {"step", patch.step}};
        if (!patch.mask.size().empty())
            json["mask"] = to_base64(png_bytes(std::exchange(patch.mask, {}), png));
        for (const Role role : {Role::expected, Role::actual}) {
            const Drawn& side = role == Role::actual ? evidence.actual : evidence.expected;
            Image& image = role == Role::actual ? patch.actual : patch.expected;
            if (image.size().empty()) continue;
            ViewJson& shown = json[std::string(to_string(role))];
            shown["image"] = to_base64(image.size() == side.picture.size
                                           ? read_file(out / image_file(result.name, role))
                                           : png_bytes(image, png));
            image = {};
            if (patch.step > 1 || !side.blamer) continue;
            if (const auto owners = side.blamer->owners(patch.bounds))
                shown["owners"] = view_json(*owners, png);
        }
        view["patches"].push_back(std::move(json));
    }
    OutputFile file(out / image_file(result.name, Role::view));
    file.write(view_opening);
    file.write(view.dump(-1, ' ', true, ViewJson::error_handler_t::replace));
    file.write(view_closing);
    file.commit();
}

}  // namespace

void keep_evidence(Result& result, const Evidence& evidence, const std::filesystem::path& out,
                   const PngOptions& png) {
    const Picture& expected = evidence.expected.picture;
    const Picture& actual = evidence.actual.picture;
    const bool has_both = !expected.size.empty() && !actual.size.empty();
    result.images = {!expected.size.empty(), !actual.size.empty(), has_both, true};
    const auto keep = [&](Role role, const Picture& picture) {
        if (has_image(result, role))
            save_picture(out / image_file(result.name, role), picture, png);
    };
    keep(Role::expected, expected);
    keep(Role::actual, actual);
    if (has_both) keep(Role::diff, difference_picture(expected, actual, result.tolerance));

    const auto clusters = evidence.clusters.first(std::min(evidence.clusters.size(), most_regions));
    result.more_regions = static_cast<int>(evidence.clusters.size() - clusters.size());
    for (const Cluster& cluster : clusters) result.regions.push_back({cluster.region});
    std::vector<Patch> patches = cut_patches(expected, actual, result.tolerance, clusters);
    if (has_both && evidence.actual.blamer)
        blame_regions(result, *evidence.actual.blamer, clusters, patches);
    write_view(result, evidence, std::move(patches), out, png);
}

}  // namespace rastile::golden
