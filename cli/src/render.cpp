#include <rastile/runtime/map_picture.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdio>
#include <map>
#include <mutex>
#include <set>

#include "commands.hpp"
#include "core/attempt.hpp"
#include "core/file.hpp"
#include "core/spelling.hpp"
#include "core/system.hpp"
#include "core/worker_pool.hpp"
#include "output_names.hpp"
#include "picture_flags.hpp"
#include "progress.hpp"
#include "refusals.hpp"
#include "terminal.hpp"
#include "tilemap/file_kind.hpp"

namespace rastile::cli {
namespace {

struct RenderRequest {
    std::vector<std::string> inputs;
    std::string output;
    std::string out_dir;
    int frame = 0;
    int frames = 0;
    std::string compression = "fast";
    PictureOptions picture;
};

RenderJob single_job(const RenderRequest& request) {
    const std::vector<std::string>& inputs = request.inputs;
    if (inputs.size() == 2 && request.output.empty() && lower_case(inputs[1]).ends_with(".png")) {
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
    constexpr std::array<std::string_view, 7> other_formats{".jpg",  ".jpeg", ".bmp", ".gif",
                                                            ".webp", ".tif",  ".tiff"};
    const std::string extension = std::filesystem::path(request.output).extension().string();
    if (std::ranges::count(other_formats, lower_case(extension)) != 0 ||
        lower_case(extension) == ".json" || kind_by_name(request.output) != FileKind::other) {
        refuse("rastile writes only PNG", "name a .png file", request.output);
    }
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
        MapPicture picture(job.input, options_);
        const int count = std::max(request_.frames, 1);
        for (int index = 0; index < count; ++index) {
            const RenderJob one{job.input, numbered(job.output, index)};
            check_not_an_input(one, picture, at_risk);
            seek(picture, request_.frame + index);
            write(picture, one.output, [&](double share) { advanced_((index + share) / count); });
        }
    }

private:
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

    void write(MapPicture& picture, const std::filesystem::path& output,
               const std::function<void(double)>& advanced) const {
        const PngOptions png{
            request_.compression == "small" ? Compression::small : Compression::fast,
            options_.render.threads};
        const RowSource rows = [&](int top, int wanted) {
            advanced(1.0 * top / picture.size().height);
            return picture.rows(top, wanted);
        };
        if (output == "-") return stream_png(picture.size(), rows, write_to_stdout, png);
        OutputFile file(output);
        stream_png(
            picture.size(), rows, [&](std::string_view bytes) { file.write(bytes); }, png);
        file.commit();
    }

    static void write_to_stdout(std::string_view bytes) {
        if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) == bytes.size()) return;
        throw Error("unwritable-file", "cannot write to standard output",
                    "check what it is redirected to", {}, Failure::cannot_run);
    }

    const RenderRequest& request_;
    PictureOptions options_;
    std::function<void(double)> advanced_;
};

/// Goes on after a failure, and gives the gravest status.
int render_jobs(const RenderRequest& request, const std::vector<RenderJob>& jobs) {
    constexpr std::size_t shared_image_bytes = std::size_t{64} << 20;
    ImageCache images(shared_image_bytes);
    WorkerPool pool(request.picture.render.threads);
    Progress progress("rendering");
    const Terminal terminal(stderr);
    const auto total = static_cast<int>(jobs.size());
    std::atomic<int> done = 0;
    std::vector<int> statuses(total);
    const Paths at_risk = files_not_to_overwrite(jobs, request.picture);
    std::mutex mutex;
    std::map<std::string, int> inputs_lacking;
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
        for (const Diagnostic& diagnostic : told) {
            // Not every map in a folder need have each layer that a flag names, but one should.
            if (total > 1 && diagnostic.code == "unknown-name") {
                const std::lock_guard lock(mutex);
                if (++inputs_lacking[diagnostic.message] < total) continue;
            }
            progress.print(terminal.text_of(diagnostic));
        }
        ++done;
    });
    if (const auto failed = total - std::ranges::count(statuses, 0); failed > 0 && total > 1) {
        progress.print(fmt::format("{} of {} inputs could not be rendered\n", failed, total));
    }
    return std::ranges::max(statuses);
}

int run_render(const RenderRequest& request) {
    if (request.out_dir.empty()) return render_jobs(request, {single_job(request)});
    if (!request.output.empty()) refuse("-o and --out-dir are both given", "leave one out");
    return render_jobs(request,
                       mirrored_jobs(request.inputs, request.out_dir, request.picture.load.limits));
}

}  // namespace

void declare_render(Command& root) {
    constexpr int last_frame = 1'000'000'000;
    const auto request = std::make_shared<RenderRequest>();
    Command command = root.subcommand("render", "Draw maps, worlds or a frame of a scene as PNG",
                                      "rastile render town.tmx -o town-preview.png --scale 2\n"
                                      "rastile render maps --out-dir thumbnails --size 256");
    command
        .list(
            "INPUT", request->inputs,
            "A map, world, LDtk project or scene, optionally followed by OUT.png; with --out-dir, "
            "any files and folders")
        .required()
        .option("-o,--output OUT.png", request->output, "The PNG to write; - for standard output")
        .option("--out-dir DIR", request->out_dir,
                "Write a PNG for each input, keeping the folder structure")
        .choice("--compression", request->compression, {"fast", "small"},
                "Favour speed or a small file (default: fast)")
        .flag("--keep-going", request->picture.load.keep_going,
              "Draw what can be drawn of a faulty map, with markers; the exit status is still 1")
        .group("Time")
        .integer("--frame N", request->frame, 0, last_frame,
                 "Start at frame N; a scene is played up to it")
        .integer("--frames N", request->frames, 0, last_frame, "Write N frames, as numbered files")
        .integer("--advance-animations MS", request->picture.time_ms, 0, std::int64_t{1} << 50,
                 "Advance a map's tile animations by MS milliseconds")
        .integer("--frame-duration MS", request->picture.frame_duration_ms, 0, INT32_MAX,
                 "The time between frames of a map (default: 100)");
    declare_picture(command, request->picture);
    command.on_run([request] { return run_render(*request); });
}

}  // namespace rastile::cli
