/* What Rust's std for MSVC needs, and MinGW and Wine 8 lack. `platforms` builds it twice. */

#ifdef BCRYPTPRIMITIVES
#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL ProcessPrng(BYTE *data, SIZE_T length) { return RtlGenRandom(data, length); }
#else
#include <stdlib.h>

int _fltused;

/* A panic has printed its message by now, and means that the check has failed. */
void __CxxFrameHandler3(void) { _exit(101); }

/* The stack probe under Microsoft's name, and a table that a panic points to and never reads. */
__asm__(".text\n"
        ".globl __chkstk\n"
        "__chkstk: jmp ___chkstk_ms\n"
        ".data\n"
        ".globl \"??_7type_info@@6B@\"\n"
        "\"??_7type_info@@6B@\": .quad 0\n");
#endif
