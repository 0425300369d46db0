#include "driver/worker/figures.h"

#include <ctype.h>
#include <elf.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

// From the first `opening` to the next `closing`; empty if there is no such opening.
static const char *between(struct arena *arena, const char *text, const char *opening,
                           const char *closing) {
  const char *start = strstr(text, opening);
  if (!start)
    return "";
  const char *end = strstr(start += strlen(opening), closing);
  return end ? arena_copy(arena, start, (size_t)(end - start)) : start;
}

// LLVM prints a formula where it could not work a figure out.
static long number_after(const char *text, const char *label) {
  const char *at = strstr(text, label);
  at = at ? at + strlen(label) + strspn(at + strlen(label), " ") : "";
  return isdigit((unsigned char)*at) ? strtol(at, NULL, 10) : UNKNOWN;
}

static long number_before(const char *text, const char *label, long otherwise) {
  const char *at = strstr(text, label);
  while (at && at > text && isdigit((unsigned char)at[-1]))
    at--;
  return at ? strtol(at, NULL, 10) : otherwise;
}

static bool read_at(struct text file, size_t offset, void *to, size_t size) {
  return offset <= file.size && size <= file.size - offset && memcpy(to, file.data + offset, size);
}

static bool read_section(struct text file, const Elf64_Ehdr *header, size_t index,
                         Elf64_Shdr *section) {
  return read_at(file, header->e_shoff + index * sizeof *section, section, sizeof *section);
}

static long section_size(struct text file, const char *name) {
  Elf64_Ehdr header;
  Elf64_Shdr names, section;
  if (!read_at(file, 0, &header, sizeof header) ||
      !read_section(file, &header, header.e_shstrndx, &names))
    return UNKNOWN;
  for (size_t i = 0; i < header.e_shnum && read_section(file, &header, i, &section); i++)
    if (names.sh_offset + section.sh_name < file.size &&
        equals(file.data + names.sh_offset + section.sh_name, name))
      return (long)section.sh_size;
  return UNKNOWN;
}

void read_ptxas_figures(struct arena *arena, struct figures *figures, const char *symbol,
                        struct text log, struct text cubin) {
  const char *own = between(arena, log.data, arena_format(arena, "entry function '%s'", symbol),
                            "entry function '");
  if (!*own)
    return;
  long frame = number_before(own, " bytes stack frame", UNKNOWN);
  figures->of[REGISTERS] = number_before(own, " registers", UNKNOWN);
  figures->of[SHARED] = number_before(own, " bytes smem", 0);
  figures->of[STACK] = number_before(own, " bytes cumulative stack size", frame);
  figures->of[SPILLS] = number_before(own, " bytes spill stores", UNKNOWN);
  figures->of[CODE] = section_size(cubin, arena_format(arena, ".text.%s", symbol));
}

static long waves_per_simd(const char *arch) {
  if (has_word("gfx90a gfx942 gfx950 gfx9-4-generic", arch))
    return 8;
  if (starts_with(arch, "gfx9"))
    return 10;
  return starts_with(arch, "gfx101") || starts_with(arch, "gfx10-1") ? 20 : 16;
}

// The comments after a kernel hold most figures; its entry in the metadata holds the rest.
void read_amdgpu_figures(struct arena *arena, struct figures *figures, const char *symbol,
                         const struct outcome *assembly) {
  const char *text = assembly->code.data;
  const char *comments =
      between(arena, text, arena_format(arena, ".amdhsa_kernel %s\n", symbol), "; WaveLimiterHint");
  const char *metadata = between(arena, text, arena_format(arena, " %s.kd\n", symbol), "\n  - .");
  long spilled = number_after(metadata, ".vgpr_spill_count:");
  long waves = number_after(comments, "; Occupancy:");
  figures->of[REGISTERS] = number_after(metadata, ".vgpr_count:");
  figures->of[SHARED] = number_after(comments, "; LDSByteSize:");
  figures->of[STACK] = number_after(comments, "; ScratchSize:");
  figures->of[SPILLS] = spilled < 0 ? UNKNOWN : 4 * spilled;
  figures->of[CODE] = number_after(comments, "; codeLenInByte =");
  figures->of[OCCUPANCY] = waves < 0 ? UNKNOWN : 100 * waves / waves_per_simd(assembly->arch);
}

// What one multiprocessor can hold. Each has four register files of 16384.
static const struct multiprocessor {
  long version, warps, blocks, shared_kilobytes;
} multiprocessors[] = {
    {75, 32, 16, 64},   {80, 64, 32, 164},  {86, 48, 16, 100},  {87, 48, 16, 164},
    {88, 48, 16, 100},  {89, 48, 24, 100},  {90, 64, 32, 228},  {100, 64, 32, 228},
    {101, 48, 24, 228}, {103, 64, 32, 228}, {110, 48, 24, 228}, {120, 48, 24, 100},
    {121, 48, 24, 100},
};

static long units(long amount, long unit) { return amount > 0 ? (amount + unit - 1) / unit : 1; }

// A warp takes registers 256 at a time. From sm_80 on, the driver keeps 1 KiB for each block.
static long resident_warps(const struct multiprocessor *sm, const struct figures *figures,
                           long block_warps) {
  long unit = sm->version < 80 ? 256 : 128, reserved = sm->version < 80 ? 0 : 1024;
  long by_shared = sm->shared_kilobytes * 1024 / unit / units(figures->of[SHARED] + reserved, unit);
  long by_registers = 4 * (16384 / 256 / units(32 * figures->of[REGISTERS], 256));
  return block_warps * MIN(MIN(sm->blocks, by_shared), MIN(sm->warps, by_registers) / block_warps);
}

long nvidia_occupancy(const char *arch, const struct figures *figures, unsigned max_threads) {
  const struct multiprocessor *sm = multiprocessors, *end = sm + COUNT(multiprocessors);
  while (sm < end && sm->version != number_after(arch, "sm_"))
    sm++;
  if (sm == end || figures->of[REGISTERS] < 0)
    return UNKNOWN;
  long best = 0;
  for (long warps = MIN(units(max_threads ? max_threads : 1024, 32), 32); warps; warps--)
    if (resident_warps(sm, figures, warps) > best)
      best = resident_warps(sm, figures, warps);
  return 100 * best / sm->warps;
}
