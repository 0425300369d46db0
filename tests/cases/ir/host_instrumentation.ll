; Hooks for a profiler, a collector and a JIT.
; targets: nvptx cpu amdgpu spirv
; expect: 2
define i32 @h(i32 %a) noinline "patchable-function-entry"="2" "instrument-function-entry-inlined"="mcount" sanitize_address "split-stack" gc "shadow-stack" prefix i32 1 {
  %b = add i32 %a, 1
  ret i32 %b
}

define ptx_kernel void @test(ptr %out, ptr %in) {
  %one = load i32, ptr %in
  %x = call i32 @h(i32 %one)
  %r = zext i32 %x to i64
  store i64 %r, ptr %out
  ret void
}
