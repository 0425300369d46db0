// The parts of the worker process.
#pragma once

#include "driver/wire.h"

#include <jansson.h>

enum { WORKER_SOCKET = 0 };

// main.c: carries out a request in this process, and returns the encoded outcome.
struct text answer(struct arena *arena, struct request request);

// finder.c: runs libclang on a thread of its own, beside code generation.
void finder_load(const char *data_folder);
const char *finder_module(void);
void finder_start(const parsed_list *sources, bool color, bool wants_types);
// The kernels, once the search has ended. Null if it found an error.
const kernel_list *finder_wait(void);
// Waits for the search, if one was started. What it returns lives until the next finder_start.
const kernel_list *finder_finish(struct outcome *outcome);

// last_words.c: answers a crash that the input caused with a refusal.
void prepare_last_words(void);
// Sets the job that is running, and returns the one before.
const struct job *speak_for(const struct job *job);

// job.c
void run_job(struct job *job, const struct request *request);

// json.c: the description of the kernels, for `list --json` and `--emit json`.
void write_json(struct job *job);
const char *kind_name(devk_kind kind);
json_t *json_text(struct arena *arena, const char *text);
// Makes `root` the job's output, and frees it.
void deliver_json(struct job *job, json_t *root);
