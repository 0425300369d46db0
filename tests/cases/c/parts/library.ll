target triple = "x86_64-unknown-linux-gnu"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"

define i32 @ir_add(i32 %a, i32 %b) "target-cpu"="znver4" {
  %sum = add i32 %a, %b
  ret i32 %sum
}

define amdgpu_kernel void @from_ir(ptr addrspace(1) %p) {
  store i32 1, ptr addrspace(1) %p
  ret void
}
