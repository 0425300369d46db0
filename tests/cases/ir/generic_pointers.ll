; Pointers of address space 0 in tables, structs, vectors and calls. On SPIR-V that is the stack's.
; targets: nvptx cpu amdgpu spirv
; expect: 30 7 5 2 11
%node = type { ptr, i64 }

@last = global %node { ptr null, i64 20 }
@first = global %node { ptr @last, i64 10 }
@steps = constant [2 x ptr] [ptr @value_of, ptr @value_after]
@tile = internal addrspace(3) global [4 x i64] undef
@other_name = alias i64 (ptr), ptr @value_of

define i64 @value_of(ptr %node) noinline {
  %place = getelementptr %node, ptr %node, i64 0, i32 1
  %value = load i64, ptr %place
  ret i64 %value
}

define i64 @value_after(ptr %node) noinline {
  %whole = load %node, ptr %node
  %next = extractvalue %node %whole, 0
  %value = call i64 @other_name(ptr %next)
  ret i64 %value
}

define ptx_kernel void @test(ptr %out, ptr %in) {
  %own = alloca %node
  %results = alloca [5 x i64]
  call void @llvm.lifetime.start.p0(ptr %own)
  %one = load i32, ptr %in
  %slot = getelementptr ptr, ptr @steps, i32 %one
  %step = load ptr, ptr %slot
  %after = call i64 %step(ptr @first)
  %value = call i64 @value_of(ptr @first)
  %sum = add i64 %after, %value
  store i64 %sum, ptr %results

  store %node { ptr @first, i64 7 }, ptr %own
  %seven = call i64 @value_of(ptr %own)
  %r1 = getelementptr i64, ptr %results, i64 1
  store i64 %seven, ptr %r1

  store i64 5, ptr addrspace(3) getelementptr (i64, ptr addrspace(3) @tile, i64 1)
  %five = call i64 @value_of(ptr addrspacecast (ptr addrspace(3) @tile to ptr))
  %r2 = getelementptr i64, ptr %results, i64 2
  store i64 %five, ptr %r2

  %both = getelementptr i32, ptr %in, <2 x i64> <i64 0, i64 1>
  %second = extractelement <2 x ptr> %both, i32 1
  %two = load i32, ptr %second
  %wide = zext i32 %two to i64
  %r3 = getelementptr i64, ptr %results, i64 3
  store i64 %wide, ptr %r3

  %end = load ptr, ptr @last
  %is_null = icmp eq ptr %end, null
  %eleven = select i1 %is_null, i64 11, i64 0
  %r4 = getelementptr i64, ptr %results, i64 4
  store i64 %eleven, ptr %r4
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %results, i64 40, i1 false)
  ret void
}
