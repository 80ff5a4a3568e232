#include "baselines.hpp"

#include <fmt/core.h>

#include "names.hpp"
#include "pictures/comparison.hpp"

namespace rastile::golden {

bool matches(const Baseline& baseline, const Picture& picture, const Tolerance& tolerance) {
    if (const auto* expected = std::get_if<Picture>(&baseline))
        return pictures_match(*expected, picture, tolerance);
    const auto& hashes = std::get<Fingerprint>(baseline);
    return hashes.size == picture.size && hashes == fingerprint_of(picture);
}

Fingerprint fingerprint_of(const Baseline& baseline) {
    const auto* picture = std::get_if<Picture>(&baseline);
    return picture != nullptr ? fingerprint_of(*picture) : std::get<Fingerprint>(baseline);
}

std::string baseline_path(std::string_view name, Store store) {
    const std::string_view extension = baseline_extension(store);
    return fmt::format("expected/{}{}", fitted_name(name, extension.size()), extension);
}

Baseline Baselines::open(std::string_view name) const {
    if (store == Store::hashes) return load_fingerprint(file(name));
    return open_picture(file(name), limits);
}

void Baselines::write(std::string_view name, const Picture& picture) const {
    if (store == Store::hashes) return save_fingerprint(file(name), fingerprint_of(picture));
    save_picture(file(name), picture, png);
}

void Baselines::remove(std::string_view name) const {
    std::error_code absent;
    std::filesystem::remove(file(name), absent);
}

}  // namespace rastile::golden
