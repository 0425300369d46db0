// Settles the target, architecture and output format from whichever of them the options give.
#include "codegen/build.h"

#include <string.h>

// Every target has these.
static const struct format common_formats[] = {
    {"llvm", ".ll"}, {"json", ".json"}, {"header", ".h"}, {"asm", ".s"}, {0},
};

static const struct format *find_format(const struct format *formats, const char *name,
                                        const char *output) {
  for (; formats->name; formats++)
    if (name ? equals(formats->name, name) : output && ends_with(output, formats->suffix))
      return formats;
  return NULL;
}

// An architecture may carry features after a colon, as in gfx90a:xnack-.
static const char *arch_name(struct job *job) {
  const char *arch = job->settings.arch;
  return arena_copy(job->arena, arch, strcspn(arch, ":"));
}

static bool is_implied(struct job *job, const struct target *target) {
  const struct settings *settings = &job->settings;
  if (settings->target)
    return equals(target->name, settings->target);
  if (settings->arch)
    return has_word(target->archs, arch_name(job)) || equals(target->name, settings->arch);
  return find_format(target->formats, settings->emit, settings->output);
}

static bool reject(struct job *job, const char *what, const char *typed, const char *known) {
  const char *hint = suggestion(job->arena, typed, known);
  report_failure(&job->outcome.diagnostics, DEVK_USAGE, "%s '%s'%s", what, typed, hint);
  if (known && *known)
    report(&job->outcome.diagnostics, DEVK_NOTE, (struct place){0}, "the choices are: %s",
           known + (*known == ' '));
  return false;
}

static const struct target *choose_target(struct job *job) {
  struct text names = {0}, archs = {0};
  for (const struct target *const *target = targets; *target; target++) {
    if (is_implied(job, *target))
      return *target;
    text_printf(job->arena, &names, " %s", (*target)->name);
    text_printf(job->arena, &archs, "%s%s", *(*target)->archs ? " " : "", (*target)->archs);
  }
  if (job->settings.target)
    reject(job, "unknown target", job->settings.target, names.data);
  else if (job->settings.arch)
    reject(job, "unknown architecture", job->settings.arch, archs.data);
  else
    return targets[0];
  return NULL;
}

// Moves the features from settings->arch to settings->features.
static bool choose_features(struct job *job, const struct target *target) {
  const char *arch = arch_name(job), *rest = job->settings.arch + strlen(arch);
  const char *known = target->arch_features ? target->arch_features(arch) : "";
  struct text features = {0};
  for (size_t length; *rest++; rest += length) {
    length = strcspn(rest, ":");
    const char *name = arena_copy(job->arena, rest, length - (length > 0));
    if (!length || !strchr("+-", rest[length - 1]) || !has_word(known, name))
      return reject(
          job, arena_format(job->arena, "%s has no feature, which ends in + or -, named", arch),
          arena_copy(job->arena, rest, length), known);
    text_printf(job->arena, &features, "%s%c%s", features.size ? "," : "", rest[length - 1], name);
  }
  job->settings.arch = arch;
  job->settings.features = features.data;
  return true;
}

static bool choose_arch(struct job *job, const struct target *target) {
  struct settings *settings = &job->settings;
  if (!settings->arch || equals(settings->arch, target->name)) {
    settings->arch = target->default_arch;
    return true;
  }
  if (has_word(target->archs, arch_name(job)))
    return choose_features(job, target);
  return reject(job, arena_format(job->arena, "the %s target has no architecture", target->name),
                settings->arch, target->archs);
}

// A target with no format of its own cannot write assembly either.
static const char *format_names(struct arena *arena, const struct target *target) {
  struct text names = {0};
  for (const struct format *format = target->formats; format->name; format++)
    text_printf(arena, &names, " %s", format->name);
  for (const struct format *format = common_formats; format->name; format++)
    if (target->emit || !equals(format->name, "asm"))
      text_printf(arena, &names, " %s", format->name);
  return names.data;
}

// What was asked for, by name or by suffix, even if it belongs to another target.
static const char *wanted_format(const struct settings *settings, const struct target *target) {
  if (settings->emit)
    return settings->emit;
  const struct format *format = find_format(common_formats, NULL, settings->output);
  for (const struct target *const *other = targets; *other && !format; other++)
    format = find_format((*other)->formats, NULL, settings->output);
  if (format)
    return format->name;
  return target->formats->name ? target->formats->name : "llvm";
}

static bool choose_format(struct job *job, const struct target *target) {
  const char *name = wanted_format(&job->settings, target);
  const char *known = format_names(job->arena, target);
  if (!has_word(known, name))
    return reject(job, arena_format(job->arena, "the %s target cannot emit", target->name), name,
                  known);
  const struct format *own = find_format(target->formats, name, NULL);
  const struct settings *settings = &job->settings;
  bool prints = settings->preprocess_only || settings->syntax_only || settings->print_flags;
  job->outcome.suffix = prints ? "" : (own ? own : find_format(common_formats, name, NULL))->suffix;
  job->settings.emit = name;
  return true;
}

static bool check_isa_version(struct job *job, const struct target *target) {
  const char *typed = job->settings.isa_version;
  struct text known = {.data = ""};
  for (const unsigned *version = target->isa_versions; typed && version && *version; version++)
    text_printf(job->arena, &known, " %u.%u", *version / 10, *version % 10);
  return !typed || !target->isa_versions || has_word(known.data, typed) ||
         reject(job, "unknown PTX version", typed, known.data);
}

static bool check_pass_names(struct job *job) {
  EACH(name, job->settings.print_after) {
    if (!has_word(pass_names(job->arena), *name))
      return reject(job, "unknown pass", *name, pass_names(job->arena));
  }
  return true;
}

const struct target *plan_job(struct job *job) {
  const struct target *target = choose_target(job);
  if (!target || !choose_arch(job, target) || !choose_format(job, target) ||
      !check_isa_version(job, target) || !check_pass_names(job))
    return NULL;
  if (job->settings.check && !target->can.checks) {
    report_failure(&job->outcome.diagnostics, DEVK_USAGE,
                   "'--check' works on the cpu target and device, not on %s", target->name);
    return NULL;
  }
  job->settings.line_tables |= job->settings.check;
  job->settings.target = target->name;
  return target;
}
