#pragma once

// Keeps outputs from replacing inputs. InputFile and read_bytes() note each file that they open and
// OutputFile asks, so no command has to list its inputs.

#include <memory>
#include <string>

namespace kumiko {

// For a file that is read later, or was read by an earlier job. "-" is standard input.
void note_input(const std::string& path);

// A file that the job wrote itself is no input, even if the job reads it again.
void note_output(const std::string& path);

// Throws UsageError if `path` is one of the job's inputs, under whatever name. "-" is standard
// output, which a shell may have pointed at one.
void refuse_to_overwrite(const std::string& path);

// The notes of one job. Threads that have joined none share those of the whole process.
struct JobFiles;
[[nodiscard]] std::shared_ptr<JobFiles> make_job_files();

// The calling thread uses these notes for as long as they exist. Returns those that it had.
std::weak_ptr<JobFiles> join_job(std::weak_ptr<JobFiles> files);

}  // namespace kumiko
