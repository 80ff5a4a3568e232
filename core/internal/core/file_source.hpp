#pragma once
#include <rastile/core/limits.hpp>

#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <string>
#include <vector>

namespace rastile {

enum class FileType : std::uint8_t { missing, file, folder, pipe, device };

/// Where readers get their files: the disk, or something that stands in for it. Every call is safe
/// from several threads. Paths are as a reader spelt them, so they can be relative or hold `..`.
class FileSource {
public:
    using Path = std::filesystem::path;

    struct Entry {
        Path name;
        FileType type = FileType::file;  ///< Of a link, its target's.
        bool is_link = false;
    };

    virtual ~FileSource() = default;

    /// All of a file's bytes. Throws as `read_file` does.
    [[nodiscard]] virtual std::string read(const Path& file, const Limits& limits) const = 0;
    /// The first `count` bytes, or all of a shorter file. Throws as `read` does.
    [[nodiscard]] virtual std::string read_start(const Path& file, std::size_t count) const {
        return read(file, {}).substr(0, count);
    }
    [[nodiscard]] virtual FileType type(const Path& path) const = 0;
    /// What a folder holds, in no order. Throws `unreadable-file` if it cannot be listed.
    [[nodiscard]] virtual std::vector<Entry> list(const Path& folder) const = 0;
    /// A cache key for a file: the same by any path to it, and different for any other file or once
    /// it has changed. Empty unless its type is `file`.
    [[nodiscard]] virtual std::string stamp(const Path& file) const = 0;

    [[nodiscard]] bool exists(const Path& path) const { return type(path) != FileType::missing; }
    [[nodiscard]] bool is_file(const Path& path) const { return type(path) == FileType::file; }
    /// The names of a folder's files, sorted. None if it cannot be listed.
    [[nodiscard]] std::vector<std::string> file_names(const Path& folder) const;
};

/// `*files`, or the disk if that is null.
[[nodiscard]] const FileSource& source_or_disk(const FileSource* files) noexcept;

/// Passes each call on to another source, and records which files were read or looked for. Asking
/// for a stamp counts as reading, since a cache then has the bytes.
class FileRecorder final : public FileSource {
public:
    /// `files` must outlive it. Null is the disk.
    explicit FileRecorder(const FileSource* files = nullptr) : files_(source_or_disk(files)) {}

    std::string read(const Path& file, const Limits& limits) const override;
    FileType type(const Path& path) const override;
    std::vector<Entry> list(const Path& folder) const override { return files_.list(folder); }
    std::string stamp(const Path& file) const override;

    /// Both are sorted, and spelt as they were asked for.
    [[nodiscard]] std::vector<Path> files_read() const;
    [[nodiscard]] std::vector<Path> files_missing() const;
    /// Whether a file has changed since it was read, or has come or gone since it was looked for.
    [[nodiscard]] bool has_changed() const;

private:
    const FileSource& files_;
    mutable std::mutex mutex_;
    mutable std::map<Path, std::string> stamps_;
    mutable std::map<Path, FileType> types_;
};

}  // namespace rastile
