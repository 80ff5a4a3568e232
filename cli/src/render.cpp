#include <rastile/raster/gif_writer.hpp>
#include <rastile/runtime/map_picture.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <map>
#include <mutex>
#include <set>

#include "commands.hpp"
#include "core/attempt.hpp"
#include "core/system.hpp"
#include "core/worker_pool.hpp"
#include "output_names.hpp"
#include "phrases.hpp"
#include "picture_files.hpp"
#include "picture_flags.hpp"
#include "progress.hpp"
#include "pyramid_folder.hpp"
#include "refusals.hpp"
#include "runtime/picture_source.hpp"
#include "terminal.hpp"
#include "tilemap/file_kind.hpp"
#include "world_parts.hpp"

namespace rastile::cli {
namespace {

struct RenderRequest {
    std::vector<std::string> inputs;
    std::string output;
    std::string out_dir;
    std::string pyramid;
    std::string each;
    int frame = 0;
    int frames = 0;
    std::string compression = "fast";
    PictureOptions picture;
};

RenderJob single_job(const RenderRequest& request) {
    const std::vector<std::string>& inputs = request.inputs;
    if (inputs.size() == 2 && request.output.empty() && is_named_as_image(inputs[1])) {
        (void)format_of_output(inputs[1]);
        return {inputs[0], inputs[1]};
    }
    if (std::error_code absent;
        inputs.size() > 1 || std::filesystem::is_directory(inputs[0], absent)) {
        refuse("several inputs, or a folder, make several pictures",
               "add --out-dir DIR; or name one input, and its output with -o OUT.png");
    }
    if (request.output.empty()) {
        refuse("no output is named", "add -o OUT.png, or -o - for standard output");
    }
    (void)format_of_output(request.output);
    if (request.output == "-" && request.frames > 1) {
        refuse("--frames writes several files", "name a file with -o, not standard output");
    }
    if (request.output == "-" && system::is_terminal(stdout)) {
        refuse("standard output is a terminal", "redirect it, or name a file with -o");
    }
    return {inputs[0], request.output};
}

using Paths = std::vector<std::filesystem::path>;

/// `town.tmx` often stands beside its tileset `town.png`.
void check_not_an_input(const RenderJob& job, const MapPicture& picture, const Paths& others) {
    std::error_code absent;
    if (!std::filesystem::exists(job.output, absent)) return;
    const auto is_output = [&](const std::filesystem::path& file) {
        return std::filesystem::equivalent(file, job.output, absent);
    };
    if (is_output(job.input) || std::ranges::any_of(picture.dependencies(), is_output)) {
        refuse("the picture would replace a file that it is made from", "write it elsewhere",
               job.output);
    }
    if (std::ranges::any_of(others, is_output)) {
        refuse("the picture would replace a file that another is made from", "write it elsewhere",
               job.output);
    }
}

/// What all the inputs are made from, if a picture would replace a file beside its input. That
/// means reading each twice, which an output folder of its own is spared.
Paths files_not_to_overwrite(const std::vector<RenderJob>& jobs, const PictureOptions& options) {
    const auto replaces_a_neighbour = [](const RenderJob& job) {
        std::error_code absent;
        return equivalent(job.output, job.input.parent_path() / job.output.filename(), absent);
    };
    if (jobs.size() == 1 || std::ranges::none_of(jobs, replaces_a_neighbour)) return {};
    std::set<std::filesystem::path> files;
    Diagnostics told_later;
    for (const RenderJob& job : jobs) {
        attempt(told_later, [&] {
            const MapPicture picture(job.input, options);
            files.insert(picture.dependencies().begin(), picture.dependencies().end());
        });
    }
    return {files.begin(), files.end()};
}

/// Draws one input's pictures. Hears of its progress as a share from 0 to 1.
class JobRenderer {
public:
    JobRenderer(const RenderRequest& request, PictureOptions options,
                std::function<void(double)> advanced)
        : request_(request), options_(std::move(options)), advanced_(std::move(advanced)) {}

    void run(const RenderJob& job, const Paths& at_risk) const {
        if (!request_.pyramid.empty()) return write_zoomable(job);
        if (!request_.each.empty()) return write_each(job, at_risk);
        MapPicture picture(job.input, options_);
        write_frames(picture, job, at_risk);
    }

private:
    [[nodiscard]] Compression compression() const {
        return request_.compression == "small" ? Compression::small : Compression::fast;
    }

    void write_zoomable(const RenderJob& job) const {
        // Only the squares that have content count against the limit.
        PictureOptions unlimited = options_;
        unlimited.load.limits.output_pixels = INT64_MAX;
        MapPicture picture(job.input, parse_file(job.input, options_.load).kind() == FileKind::scene
                                          ? options_
                                          : unlimited);
        seek(picture, request_.frame);
        const auto check = [&](const std::filesystem::path& file) {
            check_not_an_input({job.input, file}, picture, {});
        };
        write_pyramid(picture, job.input.stem().string(), job.output, options_, compression(),
                      check, advanced_);
    }

    /// The job's output names a folder.
    void write_each(const RenderJob& job, const Paths& at_risk) const {
        const ParsedFile parsed = parse_file(job.input, options_.load);
        if (parsed.kind() == FileKind::scene) {
            refuse("--each is for maps, and this is a scene file", "name its maps instead",
                   job.input);
        }
        const World world = read_world_to_draw(parsed, options_);
        // Made first for its errors and warnings, which the parts would repeat.
        PictureOptions whole = options_;
        whole.load.limits.output_pixels = INT64_MAX;
        whole.region.reset();
        (void)MapPicture(world, whole);
        PictureOptions options = options_;
        options.load.warnings = nullptr;
        const auto write_part = [&](const std::string& name, World part) {
            MapPicture picture(std::move(part), options);
            write_frames(picture, {job.input, job.output / (name + ".png")}, at_risk);
        };
        if (request_.each == "level") return for_each_level(world, write_part);
        options.content.ignore_visibility = false;
        for_each_layer(world, options_.content, write_part);
    }

    void write_frames(MapPicture& picture, const RenderJob& job, const Paths& at_risk) const {
        const int count = std::max(request_.frames, 1);
        const bool is_gif = format_of_output(job.output) == PictureFormat::gif;
        std::optional<GifWriter> gif;
        for (int index = 0; index < count; ++index) {
            const RenderJob one{job.input, is_gif ? job.output : numbered(job.output, index)};
            check_not_an_input(one, picture, at_risk);
            seek(picture, request_.frame + index);
            const auto advanced = [&](double share) { advanced_((index + share) / count); };
            if (!is_gif) {
                write_picture(picture, one.output, {compression(), options_.render.threads},
                              advanced);
                continue;
            }
            if (!gif) gif.emplace(one.output, picture.size());
            gif->add(picture.image(),
                     picture.frames() > 0 ? 1000.0 / 60 : options_.frame_duration_ms);
            advanced(1);
        }
        if (gif) gif->finish();
    }

    /// In a folder, `level1` frame 0 must not meet `level` frame 10.
    [[nodiscard]] std::filesystem::path numbered(std::filesystem::path output, int index) const {
        if (request_.frames == 0 || output == "-") return output;
        return output.replace_filename(fmt::format("{}{}{}{}", output.stem().string(),
                                                   request_.out_dir.empty() ? "" : "@", index,
                                                   output.extension().string()));
    }

    void seek(MapPicture& picture, int frame) const {
        if (request_.frames > 1 || !options_.render.cache) return picture.seek(frame);
        int played = 0;
        picture.seek(frame, [&](const FrameStats&) { advanced_(played++ / (frame + 1.0)); });
    }

    const RenderRequest& request_;
    PictureOptions options_;
    std::function<void(double)> advanced_;
};

/// Prints what the inputs of a batch have to say. They share tilesets and habits, so a diagnostic
/// is printed once, and a warning's code only a few times. Any thread may use it.
class BatchLog {
public:
    BatchLog(Progress& progress, int inputs) : progress_(progress), inputs_(inputs) {}

    void tell(const Diagnostic& diagnostic) {
        constexpr int most_warnings_of_a_code = 10;
        if (!is_told(diagnostic)) return;
        const std::lock_guard lock(mutex_);
        // Not every map in a folder need have each layer that a flag names, but one should.
        if (inputs_ > 1 && diagnostic.code == "unknown-name" &&
            ++inputs_lacking_[diagnostic.message] < inputs_)
            return;
        const std::string text = terminal_.text_of(diagnostic);
        if (!printed_.insert(std::hash<std::string>()(text)).second) return;
        if (diagnostic.severity == Severity::error ||
            ++warnings_[diagnostic.code] <= most_warnings_of_a_code) {
            progress_.print(text);
        } else {
            ++folded_[diagnostic.code];
        }
    }

    void finish(std::span<const std::string> failed, bool kept_going) {
        for (const auto& [code, count] : folded_) {
            progress_.print(
                fmt::format("{} not listed [{}]\n", counted(count, "more warning"), code));
        }
        if (failed.empty() || inputs_ == 1) return;
        progress_.print(file_list(fmt::format("{} of {} inputs could not be rendered{}",
                                              failed.size(), inputs_, kept_going ? " in full" : ""),
                                  failed));
    }

private:
    Progress& progress_;
    int inputs_;
    Terminal terminal_{stderr};
    std::mutex mutex_;
    std::set<std::size_t> printed_;
    std::map<std::string, int> inputs_lacking_;
    std::map<std::string, int> warnings_;
    std::map<std::string, int> folded_;
};

/// Goes on after a failure, and gives the gravest status.
int render_jobs(const RenderRequest& request, const std::vector<RenderJob>& jobs) {
    constexpr std::size_t shared_image_bytes = std::size_t{64} << 20;
    ImageCache images(shared_image_bytes);
    WorkerPool pool(request.picture.render.threads);
    Progress progress("rendering");
    const auto total = static_cast<int>(jobs.size());
    std::atomic<int> done = 0;
    std::vector<int> statuses(total);
    const Paths at_risk = files_not_to_overwrite(jobs, request.picture);
    BatchLog log(progress, total);
    pool.run(total, [&](int index, int /*worker*/) {
        Diagnostics told;
        PictureOptions options = request.picture;
        options.load.images = &images;
        options.load.warnings = &told;
        options.render.threads = std::max(1, pool.threads() / total);
        const auto advanced = [&](double share) { progress.update(done + share, total); };
        try {
            JobRenderer(request, std::move(options), advanced).run(jobs[index], at_risk);
        } catch (const Error& error) {
            told.insert(told.end(), error.diagnostics().begin(), error.diagnostics().end());
            statuses[index] = static_cast<int>(error.failure());
        }
        if (statuses[index] == 0 && has_errors(told)) statuses[index] = 1;
        for (const Diagnostic& diagnostic : told) log.tell(diagnostic);
        ++done;
    });
    std::vector<std::string> failed;
    for (int index = 0; index < total; ++index) {
        if (statuses[index] != 0) failed.push_back(jobs[index].input.string());
    }
    log.finish(failed, request.picture.load.keep_going);
    return std::ranges::max(statuses);
}

RenderJob pyramid_job(const RenderRequest& request) {
    const PictureOptions& picture = request.picture;
    if (std::error_code absent;
        request.inputs.size() > 1 || std::filesystem::is_directory(request.inputs[0], absent)) {
        refuse("--pyramid takes one input", "name one map, world or LDtk project");
    }
    if (!request.output.empty() || !request.out_dir.empty() || !request.each.empty() ||
        request.frames > 0) {
        refuse("--pyramid makes one picture, in a folder of its own",
               "leave out -o, --out-dir, --each and --frames");
    }
    if (picture.scale != 1 || picture.tile_size != 0 || picture.fit_size != 0) {
        refuse("--pyramid makes every size itself", "leave out --scale, --tilesize and --size");
    }
    return {request.inputs[0], request.pyramid};
}

int run_render(const RenderRequest& request) {
    if (!request.pyramid.empty()) return render_jobs(request, {pyramid_job(request)});
    if (request.out_dir.empty()) {
        if (!request.each.empty()) refuse("--each makes several pictures", "add --out-dir DIR");
        return render_jobs(request, {single_job(request)});
    }
    if (!request.output.empty()) refuse("-o and --out-dir are both given", "leave one out");
    std::vector<RenderJob> jobs =
        mirrored_jobs(request.inputs, request.out_dir, request.picture.load.limits);
    if (request.each.empty()) return render_jobs(request, jobs);
    // The parts of one file go in the folder itself, and otherwise each input has its own.
    std::error_code absent;
    const bool is_one_file =
        request.inputs.size() == 1 && !std::filesystem::is_directory(request.inputs[0], absent);
    for (RenderJob& job : jobs)
        job.output = is_one_file ? job.output.parent_path() : job.output.replace_extension();
    return render_jobs(request, jobs);
}

}  // namespace

void declare_render(Command& root) {
    constexpr int last_frame = 1'000'000'000;
    const auto request = std::make_shared<RenderRequest>();
    Command command =
        root.subcommand("render", "Draw maps, worlds or a frame of a scene as an image",
                        "rastile render town.tmx -o town-preview.png --scale 2\n"
                        "rastile render maps --out-dir thumbnails --size 256");
    command
        .list(
            "INPUT", request->inputs,
            "A map, world, LDtk project or scene, optionally followed by OUT.png; with --out-dir, "
            "any files and folders")
        .required()
        .option("-o,--output OUT.png", request->output,
                "The PNG, JPEG, WebP or GIF to write; - for a PNG on standard output")
        .option("--out-dir DIR", request->out_dir,
                "Write a PNG for each input, keeping the folder structure")
        .choice("--each", request->each, {"level", "layer"},
                "With --out-dir, write a PNG for each level or each layer")
        .option("--pyramid DIR", request->pyramid, "Write a zoomable map, and a page that shows it")
        .choice("--compression", request->compression, {"fast", "small"},
                "Favour speed or a small file (default: fast)")
        .flag("--keep-going", request->picture.load.keep_going,
              "Draw what can be drawn of a faulty map, with markers; the exit status is still 1")
        .group("Time")
        .integer("--frame N", request->frame, 0, last_frame,
                 "Start at frame N; a scene is played up to it")
        .integer("--frames N", request->frames, 0, last_frame,
                 "Write N frames, as numbered files or as one GIF")
        .integer("--advance-animations MS", request->picture.time_ms, 0, std::int64_t{1} << 50,
                 "Advance a map's tile animations by MS milliseconds")
        .integer("--frame-duration MS", request->picture.frame_duration_ms, 0, INT32_MAX,
                 "The time between frames of a map (default: 100)");
    declare_picture(command, request->picture);
    command.on_run([request] { return run_render(*request); });
}

}  // namespace rastile::cli
