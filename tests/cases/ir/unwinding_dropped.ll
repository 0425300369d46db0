; expect: 2
; IR from a language with exceptions: nothing unwinds on a device, so the handlers are dead code.
target triple = "x86_64-unknown-linux-gnu"

$next = comdat any

declare i32 @personality(...)
declare void @host_cleanup()

define linkonce_odr hidden i32 @next(i32 %v) noinline uwtable sspstrong comdat {
  %sum = add i32 %v, 1
  ret i32 %sum
}

define ptx_kernel void @test(ptr %out, ptr %in) personality ptr @personality {
  %one = load i32, ptr %in
  %two = invoke i32 @next(i32 %one) to label %done unwind label %cleanup
done:
  %wide = zext i32 %two to i64
  store i64 %wide, ptr %out
  ret void
cleanup:
  %caught = landingpad { ptr, i32 } cleanup
  call void @host_cleanup()
  resume { ptr, i32 } %caught
}
