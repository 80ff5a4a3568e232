#include "tilemap/reading.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/spelling.hpp"

namespace rastile {
namespace {
namespace fs = std::filesystem;

constexpr int most_of_one_code = 1000;
/// The readers recurse, so the stack bounds what a raised limit can allow.
constexpr int deepest_recursion = 1000;

bool is_absolute_anywhere(std::string_view path) {
    const bool has_drive = path.size() > 2 && path[1] == ':' && (path[2] == '/' || path[2] == '\\');
    return has_drive || path.starts_with('/') || path.starts_with('\\') ||
           path.starts_with("file:/");
}

std::string remedy_for_missing(const FileReference& reference) {
    return "restore it, or correct the path, which is relative to " +
           in_quotes(reference.folder.empty() ? "." : reference.folder.string());
}

}  // namespace

Reading::Reading(const LoadOptions& options, Purpose purpose)
    : options_(options), purpose_(purpose), finder_(files()) {}

Reading::Reading(const LoadOptions& options, Showing showing) : Reading(options) {
    showing_ = std::move(showing);
}

void Reading::report(Severity severity, std::string code, const Locator& where, std::string message,
                     std::string remedy) {
    if (held_ != nullptr && severity == Severity::error) {
        // The first of each part is kept, since it may be the one that stops the loading.
        if (++errors_held_ > most_of_one_code && !held_->empty()) return;
        held_->push_back({severity, std::move(code), where ? where() : Location{},
                          std::move(message), std::move(remedy)});
        if (held_->back().where.context.empty()) held_->back().where.context = context_;
        return;
    }
    int& count = reported_[{code, severity}];
    if (count == most_of_one_code) return;
    if (++count == most_of_one_code) message += "; any more of this kind are not listed";
    diagnostics_.push_back({severity, std::move(code), where ? where() : Location{},
                            std::move(message), std::move(remedy)});
    std::string& context = diagnostics_.back().where.context;
    if (context.empty()) context = context_;
}

void Reading::error(std::string code, const Locator& where, std::string message,
                    std::string remedy) {
    report(Severity::error, std::move(code), where, std::move(message), std::move(remedy));
}

void Reading::warning(std::string code, const Locator& where, std::string message,
                      std::string remedy) {
    report(Severity::warning, std::move(code), where, std::move(message), std::move(remedy));
}

void Reading::fault(std::string code, const Locator& where, std::string message,
                    std::string remedy) {
    report(validating() ? Severity::error : Severity::warning, std::move(code), where,
           std::move(message), std::move(remedy));
}

void Reading::record(const Error& error, const Locator& where) {
    for (const Diagnostic& found : error.diagnostics()) {
        const auto place = [&] {
            return found.where.file.empty() && where ? where() : found.where;
        };
        report(found.severity, found.code, place, found.message, found.remedy);
    }
}

bool Reading::attempt(const std::function<void()>& action, const Locator& where) {
    try {
        action();
        return true;
    } catch (const Error& error) {
        if (error.code() == "unknown-level") throw;
        Diagnostic first = error.diagnostics().front();
        if (first.code == "limit-exceeded") {
            if (first.where.file.empty() && where) first.where = where();
            throw Error(Diagnostics{std::move(first)});
        }
        // Going on costs an exception a time, which a file of nothing but errors makes slow.
        if (thrown_[first.code]++ == most_of_one_code) {
            throw Error("limit-exceeded", "there are too many errors to go on",
                        "fix those that are listed, and try again", first.where);
        }
        record(error, where);
        return false;
    }
}

bool Reading::within(std::string context, const std::function<void()>& action) {
    std::swap(context, context_);
    const bool done = attempt(action);
    context_ = std::move(context);
    return done;
}

Diagnostics Reading::hold(const std::function<void()>& action) {
    Diagnostics held;
    Diagnostics* const outer = std::exchange(held_, validating() ? nullptr : &held);
    try {
        attempt(action);
    } catch (...) {
        held_ = outer;
        throw;
    }
    held_ = outer;
    return held;
}

void Reading::settle(const Diagnostics& held, bool are_shown) {
    for (const Diagnostic& one : held) {
        report(
            are_shown ? Severity::error : Severity::warning, one.code, [&] { return one.where; },
            one.message, one.remedy);
    }
}

void Reading::attempt_part(bool is_shown, const std::function<void()>& action) {
    if (is_shown) return void(attempt(action));
    settle(hold(action), false);
}

void Reading::finish(bool goes_on) const {
    if (!goes_on && has_errors(diagnostics_)) throw Error(diagnostics_);
    if (options_.warnings == nullptr) return;
    options_.warnings->insert(options_.warnings->end(), diagnostics_.begin(), diagnostics_.end());
}

void Reading::check_portable(const FileReference& reference, const std::string& subject,
                             const std::optional<fs::path>& found) {
    if (is_absolute_anywhere(reference.written)) {
        warning("absolute-path", reference.where, subject + " has an absolute path",
                "keep the file in the project, and name it by a relative path");
    } else if (reference.written.find('\\') != std::string_view::npos) {
        warning("backslash-path", reference.where, subject + " has backslashes in its path",
                "write forward slashes, which work on every system");
    }
    if (!found) return;
    const std::string actual = found->string();
    if (differ_in_case_alone(actual, reference.path().lexically_normal().string())) {
        warning(
            "path-case", reference.where,
            fmt::format("{} differs in letter case or accents from {}", subject, in_quotes(actual)),
            "make the two agree: on Linux, the editor will not find it");
    }
}

std::optional<fs::path> Reading::resolve(const FileReference& reference, std::string_view what) {
    const std::string subject = fmt::format("the {} {}", what, in_quotes(reference.written));
    std::optional<fs::path> file = find(reference);
    check_portable(reference, subject, file);
    if (!file || !files().is_file(*file)) {
        error("missing-file", reference.where, subject + (file ? " is not a file" : " is missing"),
              remedy_for_missing(reference));
        return std::nullopt;
    }
    add_dependency(*file);
    return file;
}

fs::path Reading::resolve_optional(const FileReference& reference) {
    const std::optional<fs::path> file = find(reference);
    if (validating()) {
        const std::string subject = "the file " + in_quotes(reference.written);
        check_portable(reference, subject, file);
        if (!file) {
            warning("property-file", reference.where,
                    subject + ", which a property names, is missing",
                    remedy_for_missing(reference));
        }
    }
    return file ? *file : reference.path().lexically_normal();
}

void Reading::add_dependency(const fs::path& file) {
    for (FileList* list : {&dependencies_, &map_dependencies_}) {
        if (list->known.insert(file.string()).second) list->in_order.push_back(file);
    }
}

ParsedFile Reading::read(const fs::path& file) {
    ParsedFile parsed = parse_file(file, options_);
    check_encoding(parsed);
    return parsed;
}

void Reading::check_encoding(const ParsedFile& file) {
    Diagnostics found;
    file.source().add_warning_to(&found);
    if (!found.empty()) record(Error(std::move(found)));
}

bool Reading::attempt_image(std::string_view written, const Locator& where,
                            const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const Error& failure) {
        Diagnostic cause = failure.diagnostics().front();
        if (cause.code == "bad-image" && kind_by_name(written) == FileKind::tiled_map) {
            cause.message = "it is a map, and a metatileset is not read";
            cause.remedy = "draw that map with `rastile render`, and name the PNG here instead";
        }
        if (!written.empty())
            cause.message = fmt::format("in the image {}: {}", in_quotes(written), cause.message);
        if (cause.code == "limit-exceeded")
            throw Error(cause.code, cause.message, cause.remedy, where());
        error(cause.code, where, cause.message, cause.remedy);
        return false;
    }
}

std::shared_ptr<const LazyImage> Reading::open_image(const FileReference& reference,
                                                     std::optional<Color> color_key) {
    const std::optional<fs::path> file = resolve(reference, "image");
    if (!file) return nullptr;
    ImageCache& cache = options_.images != nullptr ? *options_.images : own_images_;
    std::shared_ptr<const LazyImage> image;
    const bool opened = attempt_image(reference.written, reference.where, [&] {
        image = LazyImage::open(cache, *file, image_options(options_, color_key));
        if (image->is_decoded()) charge_image(image, reference.where);
        if (validating()) image->check();
    });
    return opened ? image : nullptr;
}

std::shared_ptr<const Image> Reading::load_image(const FileReference& reference) {
    std::shared_ptr<const Image> image;
    if (const auto opened = open_image(reference)) {
        attempt_image(reference.written, reference.where, [&] {
            charge_image(opened, reference.where);
            image = opened->whole();
        });
    }
    return image;
}

bool Reading::within_file(const fs::path& file, const Locator& where,
                          const std::function<void()>& action) {
    std::string stamp = files().stamp(file);
    if (std::ranges::count(open_files_, stamp) > 0 && !stamp.empty()) {
        error("reference-loop", where,
              in_quotes(file.filename().string()) + " leads back to itself through this reference",
              "remove the reference, or point it at another file");
        return false;
    }
    check_depth(static_cast<int>(open_files_.size()), where);
    open_files_.push_back(std::move(stamp));
    bool done = false;
    within({}, [&] { done = attempt(action, where); });
    open_files_.pop_back();
    return done;
}

void Reading::begin_map() {
    map_dependencies_ = {};
}

void Reading::charge_cells(std::int64_t cells, const Locator& where) {
    check_cells(cells, where);
    check_cells(cells_ += cells, where);
}

void Reading::charge_bytes(std::int64_t bytes, const Locator& where) {
    check_bytes(bytes, where);
    check_bytes(bytes_ += bytes, where);
}

void Reading::charge_image(const std::shared_ptr<const LazyImage>& image, const Locator& where) {
    if (images_.insert(image).second) image_pixels_ += image->size().area();
    const std::int64_t largest = std::max(limits().image_pixels, Limits{}.image_pixels);
    if (image_pixels_ / 2 <= largest) return;
    throw Error(
        "limit-exceeded",
        fmt::format("the images have more than twice the limit of {} pixels in all", largest),
        "raise the limit with --max-image-pixels", where());
}

void Reading::check_cells(std::int64_t cells, const Locator& where) const {
    if (cells <= limits().cells) return;
    throw Error("limit-exceeded",
                fmt::format("{} cells are more than the limit of {}", cells, limits().cells),
                "raise the limit with --max-cells", where());
}

void Reading::check_bytes(std::int64_t bytes, const Locator& where) const {
    if (bytes <= limits().expanded_bytes) return;
    throw Error(
        "limit-exceeded",
        fmt::format("the file expands to more than the limit of {} bytes", limits().expanded_bytes),
        "raise the limit with --max-bytes", where());
}

void Reading::check_depth(int depth, const Locator& where) const {
    if (depth <= std::min(limits().nesting, deepest_recursion)) return;
    throw Error("limit-exceeded",
                fmt::format("this is nested deeper than the limit of {}", depth - 1),
                depth > deepest_recursion ? "flatten it" : "raise the limit with --max-nesting",
                where ? where() : Location{});
}

}  // namespace rastile
