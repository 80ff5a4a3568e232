#include <rastile/raster/image_file.hpp>
#include <rastile/runtime/game/assets.hpp>

#include <fmt/core.h>

#include <chrono>
#include <list>
#include <typeindex>
#include <utility>

#include "core/attempt.hpp"
#include "core/file_source.hpp"
#include "game/hot_reload.hpp"
#include "raster/asset_files.hpp"
#include "runtime/speaker.hpp"
#include "tilemap/reading.hpp"

namespace rastile {

struct Assets::State {
    using Clock = std::chrono::steady_clock;

    using Read = std::function<std::shared_ptr<const void>(const Path&, const LoadOptions&)>;

    struct Asset {
        Path file;
        std::type_index type;
        Read read;
        LoadOptions options;
        std::shared_ptr<const void> value;
        std::unique_ptr<FileRecorder> files;  ///< What the last load read or looked for.
        Diagnostics problems;
        /// A broken asset can wait for what is not on record, such as the right to read a file.
        Clock::time_point retry_at;

        [[nodiscard]] bool is_due() const {
            return files->has_changed() || (!problems.empty() && Clock::now() >= retry_at);
        }

        void load() {
            files = std::make_unique<FileRecorder>(options.files);
            (void)files->stamp(file);
            LoadOptions recorded = options;
            recorded.files = files.get();
            value = read(file, recorded);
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
                            "fix the file, and save it again", {file.string()});
            }
        }
    };

    Path folder;
    ImageCache images;
    std::list<Asset> assets;  ///< Each stands after those that its loader asked for.
    /// By file, type, and the way in which it was cut.
    std::map<std::tuple<std::string, std::type_index, std::string>, const Asset*> by_name;
    HotReload hot_reload;

    std::shared_ptr<const void> find_or_load(const Path& file, std::type_index type,
                                             const std::string& cut, const LoadOptions& options,
                                             Read read) {
        const std::tuple key{file.string(), type, cut};
        auto found = by_name.find(key);
        if (found == by_name.end()) {
            Asset asset{folder / file, type, std::move(read), options};
            asset.options.images = &images;
            asset.load();
            found = by_name.emplace(key, &assets.emplace_back(std::move(asset))).first;
        }
        return found->second->value;
    }

    template <class Thing>
    std::shared_ptr<const Thing> get(const Path& file, const std::string& cut,
                                     const LoadOptions& options, Read read) {
        return std::static_pointer_cast<const Thing>(
            find_or_load(file, typeid(Thing), cut, options, std::move(read)));
    }

    std::shared_ptr<const Image> image(const Path& file, const LoadOptions& options) {
        return get<Image>(file, "", options, [](const Path& from, const LoadOptions& with) {
            return with.images->load(from, image_options(with));
        });
    }

    /// A `Thing` that `make` cuts from an image, which is an asset of its own.
    template <class Thing, class Make>
    std::shared_ptr<const Thing> cut_image(const Path& file, const std::string& cut,
                                           const LoadOptions& options, Make make) {
        return get<Thing>(file, cut, options,
                          [this, file, options, make](const Path&, const LoadOptions&) {
                              return make(image(file, options));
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
        hot_reload.replace(old, asset.value);
        if (asset.type == typeid(World)) {
            hot_reload.replace_tilesets(*static_cast<const World*>(old.get()),
                                        *static_cast<const World*>(asset.value.get()));
        } else if (asset.type == typeid(SpriteSheet)) {
            hot_reload.replace_animations(*static_cast<const SpriteSheet*>(old.get()),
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
    // A game's loader reads for itself, and names its other files afterwards. Those of last time
    // are stamped first, so that a save during the reading is seen.
    auto read = [loader = std::move(loader), others = Paths()](const Path& from,
                                                               const LoadOptions& with) mutable {
        for (const Path& other : others) (void)with.files->stamp(other);
        Paths named;
        auto value = loader(from, named);
        others = std::move(named);
        for (const Path& other : others) (void)with.files->stamp(other);
        return value;
    };
    return state_->find_or_load(file, type, "loaded by the game", load_options, std::move(read));
}

std::shared_ptr<const Image> Assets::image(const Path& file) {
    return state_->image(file, load_options);
}

Sprite Assets::sprite(const Path& file, Rect part) {
    const auto cut = fmt::format("{} {} {} {}", part.x, part.y, part.width, part.height);
    return *state_->cut_image<Sprite>(file, cut, load_options, [part](const auto& whole) {
        return std::make_shared<const Sprite>(whole, part == Rect{} ? whole->bounds() : part);
    });
}

std::shared_ptr<const Sheet> Assets::sheet(const Path& file, SheetGrid grid) {
    const auto cut =
        fmt::format("{} {} {} {}", grid.tile.width, grid.tile.height, grid.margin, grid.spacing);
    return state_->cut_image<Sheet>(file, cut, load_options, [file, grid](const auto& whole) {
        return std::make_shared<const Sheet>(whole, grid, SheetOptions{.name = file.string()});
    });
}

std::shared_ptr<const Font> Assets::font(const Path& file) {
    return state_->get<Font>(file, "", load_options, [](const Path& from, const auto& with) {
        return read_font(from, image_options(with));
    });
}

std::shared_ptr<const SpriteSheet> Assets::sprite_sheet(const Path& file) {
    return state_->get<SpriteSheet>(file, "", load_options, [](const Path& from, const auto& with) {
        return std::make_shared<const SpriteSheet>(load_sprite_sheet(from, image_options(with)));
    });
}

std::shared_ptr<const SpriteSheet> Assets::sprite_sheet(const Path& file, const FrameGrid& grid) {
    auto cut = fmt::format("{} {} {} {} {} {} {}", grid.frame.width, grid.frame.height, grid.margin,
                           grid.spacing, grid.duration_ms, grid.pivot.x, grid.pivot.y);
    for (const AnimationTag& tag : grid.tags) {
        cut += fmt::format(" {} {} {} {} {}", tag.name, tag.from, tag.to,
                           static_cast<int>(tag.direction), tag.repeat);
    }
    return state_->cut_image<SpriteSheet>(file, cut, load_options, [grid](const auto& whole) {
        return std::make_shared<const SpriteSheet>(cut_sprite_sheet(whole, grid));
    });
}

Sound Assets::sound(const Path& file) {
    return *state_->get<Sound>(file, "", load_options, [](const Path& from, const auto& with) {
        auto sound = std::make_shared<Sound>();
        sound->data_ = std::make_shared<const detail::SoundData>(
            detail::SoundData{from.string(), with.files->read(from, {})});
        return sound;
    });
}

std::shared_ptr<const World> Assets::world(const Path& file) {
    return state_->get<World>(file, "", load_options, [](const Path& from, const auto& with) {
        return std::make_shared<const World>(load_world(from, with));
    });
}

std::shared_ptr<const void> Assets::newest_of(const std::shared_ptr<const void>& asset) const {
    return state_->hot_reload.newest(asset);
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
    state_->hot_reload.apply(scene);
}

}  // namespace rastile
