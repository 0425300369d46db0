; expect: 16777215 9223372036854775806 16777213
; Odd-width integers, alone and in aggregates and vectors, as parameters and results.
%mixed = type { i2, {}, [2 x i24], i65 }

@hook = global ptr @spread

define i24 @wrap(i2 %small, i24 %v) noinline {
  %wide = sext i2 %small to i24
  %sum = add i24 %v, %wide
  ret i24 %sum
}

define %mixed @spread(i65 %v, <3 x i7> %lanes) noinline {
  %lane = extractelement <3 x i7> %lanes, i32 2
  %lane24 = sext i7 %lane to i24
  %a = insertvalue %mixed zeroinitializer, i65 %v, 3
  %b = insertvalue %mixed %a, i24 %lane24, 2, 1
  ret %mixed %b
}

define ptx_kernel void @other(i1 %flag, i24 %a, i65 %b, %mixed %c, <3 x i7> %d, ptr %out) {
  store volatile i1 %flag, ptr %out
  store volatile i24 %a, ptr %out
  store volatile i65 %b, ptr %out
  store volatile %mixed %c, ptr %out
  store volatile <3 x i7> %d, ptr %out
  ret void
}

define ptx_kernel void @test(ptr %out, ptr %in) {
  %one = load i32, ptr %in
  %zero = sub i32 %one, 1
  %v = trunc i32 %zero to i24
  %w = call i24 @wrap(i2 -1, i24 %v)
  %w64 = zext i24 %w to i64
  store i64 %w64, ptr %out
  %f = load volatile ptr, ptr @hook
  %m = call %mixed %f(i65 -8, <3 x i7> <i7 1, i7 2, i7 -3>)
  %big = extractvalue %mixed %m, 3
  %high = lshr i65 %big, 2
  %high64 = trunc i65 %high to i64
  %o1 = getelementptr i64, ptr %out, i64 1
  store i64 %high64, ptr %o1
  %lane = extractvalue %mixed %m, 2, 1
  %lane64 = zext i24 %lane to i64
  %o2 = getelementptr i64, ptr %out, i64 2
  store i64 %lane64, ptr %o2
  ret void
}
