#include "core/file_source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "core/attempt.hpp"
#include "core/file.hpp"
#include "core/system.hpp"

namespace rastile {
namespace {
namespace fs = std::filesystem;

class Disk final : public FileSource {
public:
    std::string read(const Path& file, const Limits& limits) const override {
        return read_file(file, limits);
    }

    std::string read_start(const Path& file, std::size_t count) const override {
        std::string bytes(count, '\0');
        std::FILE* const stream = system::open_file(file, system::Access::read);
        if (stream == nullptr) return FileSource::read_start(file, count);  // Which says why.
        bytes.resize(std::fread(bytes.data(), 1, count, stream));
        std::fclose(stream);
        return bytes;
    }

    FileType type(const Path& path) const override {
        std::error_code ignored;
        const fs::file_status status = fs::status(path, ignored);
        if (!fs::exists(status)) return FileType::missing;
        if (is_regular_file(status)) return FileType::file;
        if (is_directory(status)) return FileType::folder;
        return is_character_file(status) || is_block_file(status) ? FileType::device
                                                                  : FileType::pipe;
    }

    std::vector<Entry> list(const Path& folder) const override {
        std::vector<Entry> entries;
        std::error_code error;
        for (fs::directory_iterator entry(folder.empty() ? "." : folder, error);
             !error && entry != fs::directory_iterator(); entry.increment(error)) {
            std::error_code ignored;
            // The listing already knows a plain file, which spares a system call.
            entries.push_back({entry->path().filename(),
                               entry->is_regular_file(ignored) ? FileType::file : type(*entry),
                               entry->is_symlink(ignored)});
        }
        if (!error) return entries;
        throw Error("unreadable-file", "cannot list the folder: " + error.message(),
                    "name a folder that this user may read", {folder.string()},
                    Failure::cannot_run);
    }

    std::string stamp(const Path& file) const override {
        std::error_code error;
        const std::uintmax_t length = fs::file_size(file, error);
        if (error) return {};
        const auto time = fs::last_write_time(file, error).time_since_epoch().count();
        const Path real = fs::canonical(file, error);
        return fmt::format("{} {} {}", static_cast<std::int64_t>(time), length,
                           (error ? file : real).string());
    }
};

}  // namespace

const FileSource& source_or_disk(const FileSource* files) noexcept {
    static const Disk disk;
    return files != nullptr ? *files : disk;
}

std::vector<std::string> FileSource::file_names(const Path& folder) const {
    std::vector<std::string> names;
    Diagnostics ignored;
    attempt(ignored, [&] {
        for (const Entry& entry : list(folder)) {
            if (entry.type == FileType::file) names.push_back(entry.name.string());
        }
    });
    std::ranges::sort(names);
    return names;
}

std::string FileRecorder::read(const Path& file, const Limits& limits) const {
    // The stamp comes first, so that a save during the reading counts as a change.
    if (stamp(file).empty()) (void)type(file);
    return files_.read(file, limits);
}

FileType FileRecorder::type(const Path& path) const {
    const FileType found = files_.type(path);
    const std::lock_guard lock(mutex_);
    types_.try_emplace(path, found);
    return found;
}

std::string FileRecorder::stamp(const Path& file) const {
    std::string found = files_.stamp(file);
    const std::lock_guard lock(mutex_);
    stamps_.try_emplace(file, found);
    return found;
}

std::vector<fs::path> FileRecorder::files_read() const {
    const std::lock_guard lock(mutex_);
    std::vector<Path> paths;
    for (const auto& [file, known] : stamps_) {
        if (!known.empty()) paths.push_back(file);
    }
    return paths;
}

std::vector<fs::path> FileRecorder::files_missing() const {
    const std::lock_guard lock(mutex_);
    std::vector<Path> paths;
    for (const auto& [path, known] : types_) {
        if (known == FileType::missing) paths.push_back(path);
    }
    return paths;
}

bool FileRecorder::has_changed() const {
    const auto saved = [&](const auto& one) { return files_.stamp(one.first) != one.second; };
    const auto moved = [&](const auto& one) { return files_.type(one.first) != one.second; };
    const std::lock_guard lock(mutex_);
    return std::ranges::any_of(stamps_, saved) || std::ranges::any_of(types_, moved);
}

}  // namespace rastile
