#pragma once
#include <cstdio>
#include <filesystem>

namespace rastile {

/// The temporary file of an `OutputFile`. It is locked while it is written, so that a later process
/// can tell one that a kill has left from one that is in use. It is removed unless it was renamed.
class PartialFile {
public:
    /// The first in a folder also removes those that dead processes have left there.
    explicit PartialFile(const std::filesystem::path& folder);
    PartialFile(const PartialFile&) = delete;
    PartialFile& operator=(const PartialFile&) = delete;
    ~PartialFile();

    [[nodiscard]] const std::filesystem::path& path() const noexcept { return path_; }
    /// For the caller to close. Null, with the cause in `failure`, if it could not be made.
    [[nodiscard]] std::FILE* stream() const noexcept { return stream_; }
    [[nodiscard]] int failure() const noexcept { return failure_; }
    [[nodiscard]] std::error_code rename(const std::filesystem::path& target);

private:
    std::filesystem::path path_;
    std::FILE* stream_ = nullptr;
    int failure_ = 0;
    int lock_ = -1;
};

}  // namespace rastile
