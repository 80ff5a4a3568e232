#include "diff/review_inputs.hpp"

#include <algorithm>
#include <set>

#include "golden/revision.hpp"

namespace rastile::golden {
namespace {
namespace fs = std::filesystem;

bool is_within(const fs::path& file, const fs::path& folder) {
    return std::ranges::mismatch(folder, file).in1 == folder.end();
}

/// The side that has the file, today's if both do.
LoadOptions side_with(const fs::path& file, const OldFiles& old, LoadOptions load) {
    if (!source_or_disk(nullptr).exists(file)) load.files = &old;
    return load;
}

/// Shows a folder search only some files, so that it reads no others.
class ChosenFiles final : public FileSource {
public:
    ChosenFiles(const FileSource& files, std::set<Path> chosen)
        : files_(files), chosen_(std::move(chosen)) {}

    std::string read(const Path& file, const Limits& limits) const override {
        return files_.read(file, limits);
    }
    std::string read_start(const Path& file, std::size_t count) const override {
        return files_.read_start(file, count);
    }
    FileType type(const Path& path) const override { return files_.type(path); }
    std::string stamp(const Path& file) const override { return files_.stamp(file); }
    std::vector<Entry> list(const Path& folder) const override {
        std::set<Path> names;
        for (auto file = chosen_.upper_bound(folder);
             file != chosen_.end() && is_within(*file, folder); ++file) {
            names.insert(*std::ranges::mismatch(folder, *file).in2);
        }
        std::vector<Entry> entries;
        entries.reserve(names.size());
        for (const Path& name : names) entries.push_back({name, files_.type(folder / name)});
        return entries;
    }

private:
    const FileSource& files_;
    std::set<Path> chosen_;
};

/// Whether a change to this file can show in maps that have not changed themselves.
bool may_be_used_by_maps(const fs::path& file, const OldFiles& old, const LoadOptions& load) {
    const auto kind_is_used = [](FileKind kind) {
        return kind != FileKind::other && kind != FileKind::tiled_map && kind != FileKind::scene &&
               kind != FileKind::tiled_world && kind != FileKind::ldtk_project;
    };
    const FileKind named = kind_by_name(file);
    if (named != FileKind::other) return kind_is_used(named) && old.differs(file);
    if (!old.differs(file)) return false;
    // Content decides what a file is. Any that is not text may be an image.
    bool is_used = true;
    Diagnostics unreadable;
    attempt(unreadable, [&] {
        const LoadOptions side = side_with(file, old, load);
        const std::string start = source_or_disk(side.files).read_start(file, 128);
        const std::size_t first = start.find_first_of("<{");
        is_used = start.find('\0') != std::string::npos || start.starts_with("version https:") ||
                  start.starts_with("GIF8") ||
                  (first < 16 && kind_is_used(parse_file(file, side).kind()));
    });
    return is_used;
}

using PieceCounts = std::map<std::size_t, std::size_t>;

/// How many bytes of a file are in each distinct short piece of it.
PieceCounts pieces_of(const FileSource& files, const fs::path& file) {
    std::string text;
    Diagnostics unreadable;
    attempt(unreadable, [&] { text = files.read(file, {}); });
    std::erase(text, '\r');
    PieceCounts pieces;
    for (std::string_view rest = text; !rest.empty();) {
        constexpr std::size_t longest_piece = 32;
        const std::string_view piece = rest.substr(
            0,
            std::min(rest.substr(0, longest_piece).find_first_of("\n<{"), longest_piece - 1) + 1);
        pieces[std::hash<std::string_view>()(piece)] += piece.size();
        rest.remove_prefix(piece.size());
    }
    return pieces;
}

/// From 0 to 1.
double likeness(const PieceCounts& a, const PieceCounts& b) {
    std::size_t shared = 0;
    std::size_t total = 1;
    for (const auto& [piece, bytes] : a) {
        const auto other = b.find(piece);
        if (other != b.end()) shared += std::min(bytes, other->second);
        total += bytes;
    }
    for (const auto& [piece, bytes] : b) total += bytes;
    return 2.0 * static_cast<double>(shared) / static_cast<double>(total);
}

/// Git knows a move only once it is staged, so they are found here: by name, and else by content.
void pair_moved_files(std::vector<ReviewInput>& inputs, const OldFiles& old) {
    const FileSource& disk = source_or_disk(nullptr);
    std::vector<ReviewInput*> added;
    std::vector<ReviewInput*> removed;
    for (ReviewInput& input : inputs) {
        if (!disk.exists(input.file)) removed.push_back(&input);
        if (!old.exists(input.file)) added.push_back(&input);
    }
    std::map<const ReviewInput*, PieceCounts> pieces;
    const auto pieces_in = [&](const FileSource& files, const ReviewInput* input) -> auto& {
        const auto [known, is_new] = pieces.try_emplace(input);
        if (is_new) known->second = pieces_of(files, input->file);
        return known->second;
    };
    constexpr std::size_t most_pairs_compared = 1 << 16;
    const bool by_content = added.size() * removed.size() <= most_pairs_compared;
    std::multimap<double, std::pair<ReviewInput*, ReviewInput*>, std::greater<>> pairs;
    for (ReviewInput* to : added) {
        for (ReviewInput* from : removed) {
            const bool same_name = to->file.stem() == from->file.stem();
            if (to->kind != from->kind || !(same_name || by_content)) continue;
            const double score =
                likeness(pieces_in(old, from), pieces_in(disk, to)) + (same_name ? 1 : 0);
            constexpr double least_likeness = 0.7;
            if (score >= least_likeness) pairs.emplace(score, std::pair(from, to));
        }
    }
    for (const auto& [score, pair] : pairs) {
        const auto [from, to] = pair;
        if (!from->file.empty() && to->moved_from.empty())
            to->moved_from = std::exchange(from->file, {});
    }
    std::erase_if(inputs, [](const ReviewInput& input) { return input.file.empty(); });
}

class InputFinder {
public:
    InputFinder(const OldFiles& old, const LoadOptions& load) : old_(old), load_(load) {
        const auto suspects = old.suspects();
        if (suspects) suspects_.insert(suspects->begin(), suspects->end());
        knows_suspects_ = suspects.has_value();
        reads_every_map_ = !suspects || std::ranges::any_of(suspects_, [&](const fs::path& file) {
            return may_be_used_by_maps(file, old, load);
        });
    }

    void add(const fs::path& path) {
        const fs::path key = old_.key(path);
        const FileType today = disk_.type(key);
        if (today == FileType::missing && !old_.exists(key)) {
            throw Error("missing-file", "neither side has this file or folder",
                        "check the path and its letter case", {path.string()}, Failure::cannot_run);
        }
        if (today == FileType::folder) search(key, disk_, reads_every_map_);
        if (old_.type(key) == FileType::folder) search(key, old_, !knows_suspects_);
        if (today != FileType::folder && old_.type(key) != FileType::folder) add_file(path, key);
    }

    [[nodiscard]] std::vector<ReviewInput> take() {
        // A file that was moved here is still paired with the place that it left.
        const std::set<fs::path> asked = asked_files();
        if (knows_suspects_ &&
            std::ranges::any_of(asked, [&](const fs::path& file) { return !old_.exists(file); })) {
            for (const fs::path& file : suspects_) {
                if (!disk_.exists(file) && kind_by_name(file) != FileKind::other)
                    found_.try_emplace(file, ReviewInput{file, kind_by_name(file)});
            }
        }
        std::vector<ReviewInput> inputs;
        inputs.reserve(found_.size());
        for (auto& [file, input] : found_) inputs.push_back(std::move(input));
        pair_moved_files(inputs, old_);
        std::erase_if(inputs,
                      [&](const ReviewInput& input) { return !asked.contains(input.file); });
        return inputs;
    }

private:
    [[nodiscard]] std::set<fs::path> asked_files() const {
        std::set<fs::path> files;
        for (const auto& [file, input] : found_) files.insert(file);
        return files;
    }

    void search(const fs::path& folder, const FileSource& side, bool reads_all) {
        const ChosenFiles suspects(side, suspects_);
        LoadOptions load = load_;
        load.files = reads_all ? &side : &suspects;
        for (const FoundFile& found : find_files(folder, load)) {
            const FileKind kind = found.kind;
            const bool holds_maps = kind == FileKind::tiled_map || kind == FileKind::ldtk_project;
            const bool stands_alone = kind == FileKind::tiled_tileset ||
                                      kind == FileKind::tiled_world || kind == FileKind::scene;
            if (holds_maps || (stands_alone && old_.differs(found.path)))
                found_[found.path] = {found.path, kind};
            if (Diagnostics no_project; kind == FileKind::ldtk_level && old_.differs(found.path))
                attempt(no_project, [&] { add_level(found.path, side, false); });
        }
    }

    void add_level(const fs::path& level, const FileSource& side, bool alone) {
        const fs::path project = old_.key(project_of_level(level, side));
        const auto [known, is_new] =
            found_.try_emplace(project, ReviewInput{project, FileKind::ldtk_project});
        known->second.only_level = is_new && alone ? level : "";
    }

    void add_file(const fs::path& path, const fs::path& key) {
        const LoadOptions side = side_with(key, old_, load_);
        const FileKind kind = parse_file(key, side).kind();
        if (kind == FileKind::ldtk_level) return add_level(key, source_or_disk(side.files), true);
        if (kind == FileKind::other || kind == FileKind::tiled_template ||
            kind == FileKind::tiled_project) {
            throw Error("wrong-kind", "this is not a map, a tileset or a scene",
                        "name the folder of the maps that use it", {path.string()},
                        Failure::cannot_run);
        }
        found_[key] = {key, kind};
    }

    const FileSource& disk_ = source_or_disk(nullptr);
    const OldFiles& old_;
    const LoadOptions& load_;
    std::set<fs::path> suspects_;
    bool knows_suspects_ = false;
    bool reads_every_map_ = false;
    std::map<fs::path, ReviewInput> found_;
};

}  // namespace

std::vector<ReviewInput> find_review_inputs(const OldFiles& old, std::span<const fs::path> paths,
                                            const LoadOptions& load) {
    InputFinder finder(old, load);
    for (const fs::path& path : paths) finder.add(path);
    return finder.take();
}

}  // namespace rastile::golden
