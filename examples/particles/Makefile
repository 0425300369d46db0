# Set PKG_CONFIG_PATH if devk is not installed in a standard place.
DEVK := $(shell pkg-config --variable=devk devk)
CFLAGS += $(shell pkg-config --cflags devk-runtime)
LDLIBS += $(shell pkg-config --libs devk-runtime)
LDFLAGS += -Wl,-rpath,$(shell pkg-config --variable=libdir devk-runtime)
ARCHS ?= sm_80,gfx942,spirv,cpu

particles: main.c kernels.h
	$(CC) $(CFLAGS) main.c $(LDFLAGS) $(LDLIBS) -o $@

kernels.h: fall.c
	$(DEVK) fall.c --arch $(ARCHS) -MD -o $@

# A header that has since been deleted is no error.
%.h: ;

-include kernels.d
