; Pointers that can only have come from null meet pointers to a global.
; targets: nvptx amdgpu spirv cpu
; expect: 7 7 7
@value = addrspace(1) global i64 7

define ptx_kernel void @test(ptr %out, ptr %in) {
entry:
  %one = load i32, ptr %in
  %offset = zext i32 %one to i64
  br label %loop

loop:
  %cycle = phi ptr [ null, %entry ], [ %next, %loop ]
  %next = getelementptr i8, ptr %cycle, i64 %offset
  %again = load volatile i32, ptr %in
  %more = icmp eq i32 %again, 5
  br i1 %more, label %loop, label %choose

choose:
  %computed = getelementptr i64, ptr null, i64 %offset
  %real = icmp eq i32 %again, 1
  br i1 %real, label %found, label %join

found:
  store volatile i64 0, ptr %out
  %global = addrspacecast ptr addrspace(1) @value to ptr
  br label %join

join:
  %a = phi ptr [ %global, %found ], [ %next, %choose ]
  %b = phi ptr [ %global, %found ], [ %computed, %choose ]
  %c = phi ptr [ %global, %found ], [ getelementptr (i8, ptr null, i64 8), %choose ]
  %first = load i64, ptr %a
  %second = load i64, ptr %b
  %third = load i64, ptr %c
  store i64 %first, ptr %out
  %out1 = getelementptr i64, ptr %out, i64 1
  store i64 %second, ptr %out1
  %out2 = getelementptr i64, ptr %out, i64 2
  store i64 %third, ptr %out2
  ret void
}
