#include <rastile/raster/image_file.hpp>

#include <list>
#include <map>
#include <mutex>
#include <string>
#include <utility>

#include "codecs/decoding.hpp"
#include "codecs/png/format.hpp"
#include "core/file_source.hpp"
#include "raster/lazy_image.hpp"

namespace rastile {

struct LazyImage::Memory {
    std::mutex opening;   ///< Whoever comes second waits here, and finds `opened`.
    std::mutex decoding;  ///< The same for `image`. It is taken after `opening`.
    std::weak_ptr<const LazyImage> opened;
    std::weak_ptr<const Image> image;
    std::weak_ptr<ImageCache::State> cache;
    std::atomic<bool> was_cut = false;
};

struct ImageCache::State {
    /// The file's stamp, and the colour key (0 for none).
    using Key = std::pair<std::string, Pixel>;
    using Entry = LazyImage::Memory;
    /// Pixels or a file's bytes, and their size.
    using Kept = std::pair<std::shared_ptr<const void>, std::size_t>;

    std::shared_ptr<Entry> entry_for(const Key& key, const std::shared_ptr<State>& self) {
        const std::lock_guard lock(mutex);
        if (entries.size() >= sweep_at) forget_freed_images();
        std::shared_ptr<Entry>& entry = entries[key];
        if (!entry) (entry = std::make_shared<Entry>())->cache = self;
        return entry;
    }

    void forget_freed_images() {
        std::erase_if(entries, [](const auto& item) {
            if (item.second.use_count() > 1) return false;
            const std::lock_guard lock(item.second->decoding);
            return item.second->image.expired() && item.second->opened.expired();
        });
        sweep_at = 2 * entries.size() + 64;
    }

    void keep(const std::shared_ptr<const void>& thing, std::size_t bytes) {
        if (bytes > keep_bytes) return;
        const std::lock_guard lock(mutex);
        if (const auto known = places.find(thing.get()); known != places.end()) {
            return recent.splice(recent.begin(), recent, known->second);
        }
        recent.emplace_front(thing, bytes);
        places[thing.get()] = recent.begin();
        for (kept_bytes += bytes; kept_bytes > keep_bytes; recent.pop_back()) {
            kept_bytes -= recent.back().second;
            places.erase(recent.back().first.get());
        }
    }

    static std::size_t bytes_of(const Image& image) {
        return image.size().area() * (sizeof(Pixel) + (image.indexing() != nullptr ? 1 : 0));
    }

    std::size_t keep_bytes = 0;
    std::mutex mutex;
    std::map<Key, std::shared_ptr<Entry>> entries;
    std::size_t sweep_at = 0;
    std::list<Kept> recent;                                   ///< The latest first.
    std::map<const void*, std::list<Kept>::iterator> places;  ///< In `recent`.
    std::size_t kept_bytes = 0;
};

ImageCache::ImageCache(std::size_t keep_bytes) : state_(std::make_shared<State>()) {
    state_->keep_bytes = keep_bytes;
}

ImageCache::~ImageCache() = default;

std::shared_ptr<const Image> ImageCache::load(const std::filesystem::path& file,
                                              const ImageOptions& options) {
    try {
        return LazyImage::open(*this, file, options)->whole();
    } catch (const Error& error) {
        codecs::rethrow_in_file(error, file);
    }
}

LazyImage::LazyImage(std::string bytes, const ImageOptions& options, std::string stamp,
                     std::shared_ptr<Memory> memory)
    : color_key_(options.color_key),
      limits_(options.limits),
      stamp_(std::move(stamp)),
      memory_(memory ? std::move(memory) : std::make_shared<Memory>()) {
    if (bytes.starts_with(codecs::png_signature)) {
        size_ = codecs::png_size(bytes, limits_);
        bytes_ = std::move(bytes);
        return;
    }
    decoded_ = std::make_shared<const Image>(decode_image(bytes, options));
    size_ = decoded_->size();
    const std::lock_guard lock(memory_->decoding);
    memory_->image = decoded_;
}

LazyImage::LazyImage(std::shared_ptr<const Image> image, std::string stamp)
    : decoded_(std::move(image)), size_(decoded_->size()), stamp_(std::move(stamp)) {}

std::shared_ptr<const LazyImage> LazyImage::open(ImageCache& cache,
                                                 const std::filesystem::path& file,
                                                 const ImageOptions& options) {
    const FileSource& files = source_or_disk(options.files);
    const std::string stamp = files.stamp(file);
    // A pipe, or an error that reading will put into words.
    if (stamp.empty())
        return std::make_shared<LazyImage>(files.read(file, options.limits), options);
    const Color key = options.color_key.value_or(black);
    const auto memory = cache.state_->entry_for(
        {stamp, options.color_key ? premultiply({key.r, key.g, key.b}) : 0}, cache.state_);

    const std::lock_guard opening(memory->opening);
    std::shared_ptr<const LazyImage> found = memory->opened.lock();
    if (!found) {
        const std::lock_guard decoding(memory->decoding);
        if (auto image = memory->image.lock()) found = std::make_shared<LazyImage>(image, stamp);
    }
    if (!found || found->size().area() > options.limits.image_pixels) {
        found =
            std::make_shared<LazyImage>(files.read(file, options.limits), options, stamp, memory);
    }
    {
        const std::lock_guard decoding(memory->decoding);
        memory->opened = found;
    }
    cache.state_->keep(found, found->decoded_ ? ImageCache::State::bytes_of(*found->decoded_)
                                              : found->bytes_.size());
    return found;
}

std::shared_ptr<const Image> LazyImage::whole() const {
    if (decoded_) return decoded_;
    std::unique_lock lock(memory_->decoding);
    std::shared_ptr<const Image> image = memory_->image.lock();
    if (!image) {
        image = std::make_shared<const Image>(
            codecs::with_color_key(codecs::decode_png(bytes_, limits_), color_key_));
        memory_->image = image;
    }
    lock.unlock();
    if (const auto cache = memory_->cache.lock())
        cache->keep(image, ImageCache::State::bytes_of(*image));
    return image;
}

std::vector<Sprite> LazyImage::parts(std::span<const Rect> areas) const {
    std::int64_t wanted = 0;
    for (const Rect area : areas) wanted += area.area();
    // An image that a second map of a batch asks for is likely to serve many more.
    const auto is_worth_keeping = [&] {
        const auto cache = memory_->cache.lock();
        return memory_->was_cut.exchange(true) && cache &&
               size_.area() * sizeof(Pixel) <= cache->keep_bytes / 4;
    };
    std::vector<Sprite> sprites;
    if (decoded_ || 2 * wanted >= size_.area() || is_worth_keeping()) {
        const std::shared_ptr<const Image> image = whole();
        for (const Rect area : areas) sprites.emplace_back(image, area);
        return sprites;
    }
    for (Image& part : codecs::decode_png_parts(bytes_, areas, limits_)) {
        sprites.emplace_back(codecs::with_color_key(std::move(part), color_key_));
    }
    return sprites;
}

void LazyImage::check() const {
    if (decoded_ || is_sound_) return;
    const std::lock_guard lock(memory_->decoding);
    if (!is_sound_) (void)codecs::decode_png_parts(bytes_, {}, limits_);
    is_sound_ = true;
}

}  // namespace rastile
