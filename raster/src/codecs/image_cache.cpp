#include <rastile/raster/image_file.hpp>

#include <list>
#include <map>
#include <mutex>
#include <string>
#include <utility>

#include "core/file_source.hpp"

namespace rastile {

struct ImageCache::State {
    /// The file's stamp, and the colour key (0 for none).
    using Key = std::pair<std::string, Pixel>;

    struct Entry {
        std::mutex decoding;  ///< Whoever comes second waits here, and finds the image.
        std::weak_ptr<const Image> image;
    };

    std::shared_ptr<Entry> entry_for(const Key& key) {
        const std::lock_guard lock(mutex);
        if (entries.size() >= sweep_at) forget_freed_images();
        std::shared_ptr<Entry>& entry = entries[key];
        if (!entry) entry = std::make_shared<Entry>();
        return entry;
    }

    void forget_freed_images() {
        std::erase_if(entries, [](const auto& item) {
            if (item.second.use_count() > 1) return false;
            const std::lock_guard lock(item.second->decoding);
            return item.second->image.expired();
        });
        sweep_at = 2 * entries.size() + 64;
    }

    void keep(const std::shared_ptr<const Image>& image) {
        if (bytes_of(*image) > keep_bytes) return;
        const std::lock_guard lock(mutex);
        if (const auto known = places.find(image.get()); known != places.end()) {
            return recent.splice(recent.begin(), recent, known->second);
        }
        recent.push_front(image);
        places[image.get()] = recent.begin();
        for (kept_bytes += bytes_of(*image); kept_bytes > keep_bytes; recent.pop_back()) {
            kept_bytes -= bytes_of(*recent.back());
            places.erase(recent.back().get());
        }
    }

    static std::size_t bytes_of(const Image& image) {
        return image.size().area() * (sizeof(Pixel) + (image.indexing() != nullptr ? 1 : 0));
    }

    std::size_t keep_bytes = 0;
    std::mutex mutex;
    std::map<Key, std::shared_ptr<Entry>> entries;
    std::size_t sweep_at = 0;
    std::list<std::shared_ptr<const Image>> recent;             ///< The latest first.
    std::map<const Image*, decltype(recent)::iterator> places;  ///< In `recent`.
    std::size_t kept_bytes = 0;
};

ImageCache::ImageCache(std::size_t keep_bytes) : state_(std::make_unique<State>()) {
    state_->keep_bytes = keep_bytes;
}

ImageCache::~ImageCache() = default;

std::shared_ptr<const Image> ImageCache::load(const std::filesystem::path& file,
                                              const ImageOptions& options) {
    const auto decode = [&] { return std::make_shared<const Image>(load_image(file, options)); };

    const std::string stamp = source_or_disk(options.files).stamp(file);
    if (stamp.empty()) return decode();  // A pipe, or an error that reading will put into words.
    const Color key = options.color_key.value_or(black);
    const auto entry =
        state_->entry_for({stamp, options.color_key ? premultiply({key.r, key.g, key.b}) : 0});

    std::unique_lock lock(entry->decoding);
    std::shared_ptr<const Image> image = entry->image.lock();
    if (!image || image->size().area() > options.limits.image_pixels) {
        image = decode();
        entry->image = image;
    }
    lock.unlock();
    state_->keep(image);
    return image;
}

}  // namespace rastile
