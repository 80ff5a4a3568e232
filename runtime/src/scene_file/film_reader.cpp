#include "scene_file/film_reader.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/spelling.hpp"
#include "runtime/spread_worlds.hpp"
#include "scene_file/tour.hpp"
#include "tilemap/file_kind.hpp"
#include "tilemap/reading.hpp"

namespace rastile {
namespace {

constexpr int scene_file_version = 1;

void check_scene_version(Json version) {
    if (version.as_int(1) == scene_file_version) return;
    version.fail("unsupported-version",
                 fmt::format("this scene file has version {}, and this rastile reads up to {}",
                             version.as_int(), scene_file_version),
                 "use a newer rastile");
}

std::vector<std::string> read_sorted_layers(Json list, const World& world) {
    std::vector<std::string> names;
    for (const Json name : list.items()) {
        std::vector<std::string_view> known;
        bool found = false;
        for (const Map& map : world.maps) {
            for (const MapLayer& layer : map.layers) {
                known.push_back(layer.name);
                found |= layer.is_called(name.as_string());
            }
        }
        if (!found) {
            name.fail("unknown-name",
                      fmt::format("there is no layer {}", in_quotes(name.as_string())),
                      suggest(name.as_string(), known));
        }
        names.emplace_back(name.as_string());
    }
    return names;
}

}  // namespace

FilmReader::FilmReader(const std::filesystem::path& file, const LoadOptions& options)
    : assets_(file, options) {}

Film FilmReader::read(Json root) {
    // What else is wrong means nothing in a file of another version.
    if (root.require(JsonKind::object)["version"]) check_scene_version(root["version"]);
    read_settings(root);

    const std::size_t errors_before_maps = errors_.size();
    read_each(root["maps"], [&](Json entry) { read_map(entry); });
    maps_are_whole_ = errors_.size() == errors_before_maps;

    read_each(root["cameras"], [&](Json entry) { read_thing<Camera>(entry); });
    if (film_->cameras.all.empty()) {
        std::get<Cast<Camera>>(casts_).try_emplace("main");
        film_->cameras.all.push_back({film_->scene.add(Camera{})});
    }
    read_each(root["actors"], [&](Json entry) { read_thing<Actor>(entry); });
    read_each(root["texts"], [&](Json entry) { read_thing<Text>(entry); });
    read_each(root["emitters"], [&](Json entry) { read_thing<Emitter>(entry); });
    read_events(root["events"]);
    attempt(errors_, [&] { film_->collision.finish_reading(film_->scene, film_->maps); });

    if (!errors_.empty()) throw Error(std::move(errors_));
    film_->dependencies.clear();
    for (const auto& file : assets_.files_read())
        film_->dependencies.push_back(file.lexically_normal());
    return FilmState::start(std::move(film_));
}

void FilmReader::read_settings(Json root) {
    attempt(errors_, [&] { (void)root["version"].as_int(); });
    attempt(errors_, [&] {
        root.allow_keys({"$schema", "version", "size", "background", "frames", "maps", "cameras",
                         "actors", "texts", "emitters", "events"});
    });
    attempt(errors_, [&] {
        const Json::Range sides = root["size"].items(2);
        const Size size{sides[0].as_int(1), sides[1].as_int(1)};
        constexpr int longest_side = 1 << 18;
        const Limits& limits = assets_.limits();
        const std::int64_t most = std::min(limits.image_pixels, limits.output_pixels);
        if (size.area() > most || std::max(size.width, size.height) > longest_side) {
            root["size"].fail(
                "limit-exceeded",
                fmt::format("a frame of {} x {} is past the limit of {} pixels, or {} on a side",
                            size.width, size.height, most, longest_side),
                "make it smaller, or raise --max-image-pixels and --max-output-pixels");
        }
        film_->size = size;
    });
    if (!attempt(errors_, [&] { film_->frames = root["frames"].int_or(60, 1, 1 << 24); })) {
        film_->frames = INT_MAX;
    }
    attempt(errors_, [&] {
        if (root["background"]) film_->scene.set_background(read_color(root["background"]));
    });
}

void FilmReader::read_map(Json entry) {
    attempt(errors_, [&] {
        entry.allow_keys({"file", "level", "name", "position", "z", "front_z", "sorted", "solid",
                          "trigger", "one_way", "merge", "map_collision"});
    });
    const std::string name(entry["name"].string_or());
    for (const FilmMap& earlier : film_->maps) {
        if (earlier.name != name || earlier.name == earlier.map.name) continue;
        entry["name"].fail("duplicate-name", fmt::format("two maps are named {}", in_quotes(name)),
                           "rename one");
    }
    MapPlacementOptions options{.position = snap(read_vec2_or_zero(entry["position"]))};
    if (entry["z"]) options.z = read_z(entry["z"]);
    if (entry["front_z"]) options.front_z = read_z(entry["front_z"]);
    const std::size_t first = film_->maps.size();
    World world = assets_.world(entry["file"], entry["level"].string_or());
    spread_worlds(world);
    options.sorted_layers = read_sorted_layers(entry["sorted"], world);
    add_world(*film_, std::move(world), name, options);
    film_->collision.read_maps(film_->scene, entry, film_->maps, first);
}

template <class Thing>
void FilmReader::read_thing(Json entry) {
    constexpr bool is_camera = std::is_same_v<Thing, Camera>;
    Tracks<Thing>& tracks = film_->tracks<Thing>();
    Thing thing;
    Trajectory trajectory;
    // So that two emitters differ unless they are given the same seed.
    if constexpr (std::is_same_v<Thing, Emitter>) thing.seed = tracks.all.size();
    std::vector<std::string_view> keys{"name", "position", "velocity"};
    if (std::is_same_v<Thing, Actor>) keys.emplace_back("collider");
    if (takes_effects<Thing>) keys.emplace_back("effects");
    read_fields(entry, thing, std::move(keys));
    const std::vector<EffectChange> effects = read_effects_of(entry, thing);
    attempt(errors_,
            [&] { thing.position = trajectory.origin = read_vec2_or_zero(entry["position"]); });
    attempt(errors_, [&] { trajectory.velocity = read_vec2_or_zero(entry["velocity"]); });

    const std::string_view name =
        entry["name"].string_or(is_camera && tracks.all.empty() ? "main" : "");
    if constexpr (!is_camera) thing.name = name;
    if constexpr (std::is_same_v<Thing, Actor> || std::is_same_v<Thing, Text>) {
        const Json content = entry[std::is_same_v<Thing, Actor> ? "image" : "value"];
        if (content.is(JsonKind::absent)) attempt(errors_, [&] { (void)content.as_string(); });
    }
    if (!name.empty()) {
        const Role<Thing> role{tracks.all.size(), thing};
        if (!std::get<Cast<Thing>>(casts_).emplace(name, role).second) {
            entry["name"].fail("duplicate-name",
                               fmt::format("two {} are named {}", entry.key(), in_quotes(name)),
                               "rename one, or leave it without a name");
        }
    }
    tracks.all.push_back({film_->scene.add(std::move(thing)), trajectory});
    if constexpr (takes_effects<Thing>)
        film_->effects.start(film_->scene, tracks.all.back().id, effects, 0);
    if constexpr (std::is_same_v<Thing, Actor>) {
        if (!entry["collider"]) return;
        tracks.all.back().collides = true;
        film_->collision.read_collider(film_->scene, entry["collider"], tracks.all.back().id,
                                       trajectory.velocity);
    }
}

Film load_film(const std::filesystem::path& file, const LoadOptions& options) {
    return read_film(parse_file(file, options), options);
}

Film read_film(const ParsedFile& file, const LoadOptions& options) {
    const SourceText& source = file.source();
    // JSON of no known kind is most likely a scene file that lacks a key, and is told which.
    const bool is_scene = file.kind() == FileKind::scene ||
                          (file.kind() == FileKind::other && source.text().starts_with('{'));
    if (!is_scene) return make_tour(read_world(file, options));
    source.add_warning_to(options.warnings);
    return FilmReader(source.file(), options).read(file.json());
}

}  // namespace rastile
