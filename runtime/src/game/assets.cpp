#include <rastile/raster/image_file.hpp>
#include <rastile/runtime/game/assets.hpp>

#include <fmt/core.h>

#include <chrono>
#include <list>
#include <typeindex>
#include <utility>

#include "core/attempt.hpp"
#include "core/file.hpp"
#include "game/renewal.hpp"

namespace rastile {
namespace {

/// The files that a font or an exported sheet names, or is named like: its images.
std::vector<std::filesystem::path> companions_of(const std::filesystem::path& file) {
    std::string bytes = read_file(file);
    std::ranges::replace(bytes, '\\', '/');
    std::vector<std::filesystem::path> found;
    std::error_code ignored;
    for (const std::filesystem::path& other :
         std::filesystem::directory_iterator(absolute(file).parent_path(), ignored)) {
        if (other.stem() == file.stem() ||
            bytes.find(other.filename().string()) != std::string::npos) {
            found.push_back(other);
        }
    }
    // A path into another folder stands between quotes, or zeros in a binary font.
    constexpr std::string_view path_ends{"\"\0", 2};
    for (std::size_t slash = bytes.find('/'); slash != std::string::npos;) {
        const std::size_t start = bytes.find_last_of(path_ends, slash) + 1;
        const std::size_t end = bytes.find_first_of(path_ends, slash);
        const std::filesystem::path named = file.parent_path() / bytes.substr(start, end - start);
        if (is_regular_file(named, ignored)) found.push_back(named);
        slash = bytes.find('/', end);
    }
    return found;
}

}  // namespace

struct Assets::State {
    using Clock = std::chrono::steady_clock;

    /// Enough to tell that a file has been saved, removed or brought back.
    struct FileStamp {
        std::filesystem::file_time_type time;
        std::uintmax_t length = 0;

        explicit FileStamp(const std::filesystem::path& file) {
            std::error_code missing;
            time = last_write_time(file, missing);
            length = file_size(file, missing);
        }
        friend bool operator==(const FileStamp&, const FileStamp&) = default;
    };

    struct Asset {
        Path file;
        std::type_index type;
        Loader loader;
        std::shared_ptr<const void> value;
        std::map<Path, FileStamp> stamps;
        Diagnostics problems;
        /// A broken file may be waiting for one that it newly names, which has no stamp yet.
        Clock::time_point retry_at;

        [[nodiscard]] bool is_due() const {
            const auto differs = [](const auto& pair) {
                return FileStamp(pair.first) != pair.second;
            };
            return std::ranges::any_of(stamps, differs) ||
                   (!problems.empty() && Clock::now() >= retry_at);
        }

        void load() {
            // Stamps come first, so that a save during the reading is seen next time.
            stamps.try_emplace(file, file);
            for (auto& [path, stamp] : stamps) stamp = FileStamp(path);
            Paths others;
            value = loader(file, others);
            for (const Path& other : others) stamps.try_emplace(other, other);
        }

        /// A game's own loader may throw anything at a half-saved file.
        void load_again() {
            try {
                load();
            } catch (const Error&) {
                throw;
            } catch (const std::exception& error) {
                throw Error("unreadable-file",
                            fmt::format("the game's loader failed: {}", error.what()),
                            "mend the file, and save it again", {file.string()});
            }
        }
    };

    Path folder;
    ImageCache images;
    std::list<Asset> assets;  ///< Each stands after those that its loader asked for.
    /// By file, type, and the way in which it was cut.
    std::map<std::tuple<std::string, std::type_index, std::string>, const Asset*> by_name;
    Renewal renewal;

    std::shared_ptr<const void> find_or_load(const Path& file, std::type_index type,
                                             const std::string& cut, Loader loader) {
        const std::tuple key{file.string(), type, cut};
        auto found = by_name.find(key);
        if (found == by_name.end()) {
            Asset asset{folder / file, type, std::move(loader)};
            asset.load();
            found = by_name.emplace(key, &assets.emplace_back(std::move(asset))).first;
        }
        return found->second->value;
    }

    template <class Thing>
    std::shared_ptr<const Thing> get(const Path& file, const std::string& cut, Loader loader) {
        return std::static_pointer_cast<const Thing>(
            find_or_load(file, typeid(Thing), cut, std::move(loader)));
    }

    std::shared_ptr<const Image> image(const Path& file, const Limits& limits) {
        return get<Image>(file, "", [this, limits](const Path& from, Paths&) {
            return images.load(from, {.limits = limits});
        });
    }

    bool reload(Asset& asset) {
        const auto old = asset.value;
        const Clock::time_point start = Clock::now();
        asset.problems.clear();
        if (!attempt(asset.problems, [&] { asset.load_again(); })) {
            constexpr int rest_for_each_try = 20;
            asset.retry_at =
                Clock::now() + std::chrono::seconds(1) + (Clock::now() - start) * rest_for_each_try;
            return false;
        }
        renewal.replace(old, asset.value);
        if (asset.type == typeid(World)) {
            renewal.replace_tilesets(*static_cast<const World*>(old.get()),
                                     *static_cast<const World*>(asset.value.get()));
        } else if (asset.type == typeid(SpriteSheet)) {
            renewal.replace_animations(*static_cast<const SpriteSheet*>(old.get()),
                                       *static_cast<const SpriteSheet*>(asset.value.get()));
        }
        return true;
    }
};

Assets::Assets(Path folder) : state_(std::make_unique<State>()) {
    // A map's file properties then come out absolute, and can be given to any loader here.
    state_->folder = folder.empty() ? std::move(folder) : absolute(folder);
}

Assets::Assets(Assets&& other) noexcept = default;
Assets& Assets::operator=(Assets&& other) noexcept = default;
Assets::~Assets() = default;

Assets::Path Assets::path(const Path& file) const {
    return state_->folder / file;
}

std::shared_ptr<const void> Assets::find_or_load(const Path& file, const std::type_info& type,
                                                 Loader loader) {
    return state_->find_or_load(file, type, "loaded by the game", std::move(loader));
}

std::shared_ptr<const Image> Assets::image(const Path& file) {
    return state_->image(file, load_options.limits);
}

Sprite Assets::sprite(const Path& file, Rect part) {
    const auto cut = fmt::format("{} {} {} {}", part.x, part.y, part.width, part.height);
    return *state_->get<Sprite>(
        file, cut,
        [state = state_.get(), limits = load_options.limits, file, part](const Path&, Paths&) {
            const auto whole = state->image(file, limits);
            return std::make_shared<const Sprite>(whole, part == Rect{} ? whole->bounds() : part);
        });
}

std::shared_ptr<const Sheet> Assets::sheet(const Path& file, SheetGrid grid) {
    const auto cut =
        fmt::format("{} {} {} {}", grid.tile.width, grid.tile.height, grid.margin, grid.spacing);
    return state_->get<Sheet>(
        file, cut,
        [state = state_.get(), limits = load_options.limits, file, grid](const Path&, Paths&) {
            return std::make_shared<const Sheet>(state->image(file, limits), grid,
                                                 SheetOptions{.name = file.string()});
        });
}

std::shared_ptr<const Font> Assets::font(const Path& file) {
    return state_->get<Font>(file, "",
                             [limits = load_options.limits](const Path& from, Paths& others) {
                                 others = companions_of(from);
                                 return load_font(from, limits);
                             });
}

std::shared_ptr<const SpriteSheet> Assets::sprite_sheet(const Path& file) {
    return state_->get<SpriteSheet>(
        file, "", [limits = load_options.limits](const Path& from, Paths& others) {
            others = companions_of(from);
            return std::make_shared<const SpriteSheet>(load_sprite_sheet(from, {.limits = limits}));
        });
}

std::shared_ptr<const SpriteSheet> Assets::sprite_sheet(const Path& file, const FrameGrid& grid) {
    auto cut = fmt::format("{} {} {} {} {} {} {}", grid.frame.width, grid.frame.height, grid.margin,
                           grid.spacing, grid.duration_ms, grid.pivot.x, grid.pivot.y);
    for (const AnimationTag& tag : grid.tags) {
        cut += fmt::format(" {} {} {} {} {}", tag.name, tag.from, tag.to,
                           static_cast<int>(tag.direction), tag.repeat);
    }
    return state_->get<SpriteSheet>(
        file, cut,
        [state = state_.get(), limits = load_options.limits, file, grid](const Path&, Paths&) {
            return std::make_shared<const SpriteSheet>(
                cut_sprite_sheet(state->image(file, limits), grid));
        });
}

Sound Assets::sound(const Path& file) {
    return *load<Sound>(file, [](const Path& from, Paths&) { return Sound(from); });
}

std::shared_ptr<const World> Assets::world(const Path& file) {
    LoadOptions options = load_options;
    options.images = &state_->images;
    return state_->get<World>(file, "", [options](const Path& from, Paths& others) {
        auto loaded = std::make_shared<const World>(load_world(from, options));
        others = loaded->dependencies;
        return loaded;
    });
}

std::shared_ptr<const void> Assets::newest_of(const std::shared_ptr<const void>& asset) const {
    return state_->renewal.newest(asset);
}

bool Assets::reload() {
    bool replaced = false;
    for (State::Asset& asset : state_->assets) {
        if (asset.is_due() && state_->reload(asset)) replaced = true;
    }
    return replaced;
}

Diagnostics Assets::problems() const {
    Diagnostics all;
    for (const State::Asset& asset : state_->assets) {
        all.insert(all.end(), asset.problems.begin(), asset.problems.end());
    }
    return all;
}

void Assets::renew(Scene& scene) {
    state_->renewal.apply(scene);
}

}  // namespace rastile
