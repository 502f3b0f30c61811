/* Changes Lua's behaviour without changing its sources: lua.h includes this header, which redefines some of Lua's
   macros. Each source file of Lua defines a macro of its own name, such as lvm_c, so a definition here can apply to one
   file alone. `vm.rs` has the Rust side of the functions declared here. */

#include <assert.h>
#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static_assert(LUA_VERSION_RELEASE_NUM == 50409, "read config.h and accessors.h against the new Lua");

/* The extra space before each thread. `created`, `headers` and `weak` are used in the main thread only. */
typedef struct Extra {
  lua_Unsigned out_of_time; /* as found when this thread last grew a table */
  lua_Unsigned created; /* tables, functions, userdata and threads so far */
  size_t headers; /* the number of live blocks, each of which has a header */
  const void *weak; /* the one metatable whose __mode is honoured */
  size_t pulse; /* as this thread last saw it */
  void *shared; /* Rust's `StateData`; this is where mlua's lua_getextraspace points */
} Extra;
#undef LUA_EXTRASPACE
#define LUA_EXTRASPACE sizeof(Extra)
#define extra(L) ((Extra *)(L) - 1)
static_assert(offsetof(Extra, shared) + sizeof(void *) == sizeof(Extra), "`shared` ends the extra space");

/* The limit on CPU time: see `backstop.rs`. Wherever Lua can loop for long, it checks whether the pulse has changed. */
extern volatile size_t pillbox_pulse;
int pillbox_poll(lua_State *L);
int pillbox_is_out_of_time(lua_State *L);
void pillbox_raise_if_out_of_time(lua_State *L);
#if defined(__EMSCRIPTEN__)
/* A web page has no thread to advance the pulse, so each check does. */
#define pulse_moved(L) (++pillbox_pulse % 1024 == 0 && extra(L)->shared)
#else
#define pulse_moved(L) (extra(L)->pulse != pillbox_pulse && (extra(L)->pulse = pillbox_pulse, extra(L)->shared))
#endif
#define raise_if_out_of_time(L) (pulse_moved(L) ? pillbox_raise_if_out_of_time(L) : (void)0)

/* The same text and numbers everywhere. Nothing in the process sets LC_NUMERIC, but winit sets LC_CTYPE. */
double pillbox_pow(double base, double exponent);
#define luai_numpow(L, a, b) ((void)L, (b) == 2 ? (a) * (a) : pillbox_pow(a, b))
#undef lua_number2str
#define lua_number2str(s, size, n) ((n) != (n) ? l_sprintf(s, size, "%s", "nan") : l_sprintf(s, size, LUA_NUMBER_FMT, n))
#undef lua_pointer2str
#define lua_pointer2str(s, size, p) ((void)(p), l_sprintf(s, size, "%s", "(an object)"))
#define strcoll strcmp
/* On Windows, Lua would use its C89 code for hexadecimal floats, which refuses "%.3a". */
#undef lua_number2strx
#define lua_number2strx(L, s, size, format, n) ((void)L, hex_float(s, size, format, n))
/* C libraries differ in how they round hexadecimal floats and write subnormals. So the library is given a number that
   needs no rounding and begins with 1, and that digit is corrected afterwards. */
static inline int hex_float(char *text, size_t size, const char *format, double n) {
  if (n == 0 || !isfinite(n)) return l_sprintf(text, size, format, n);
  const char *point = strchr(format, '.');
  int bits = point ? 4 * atoi(point + 1) : DBL_MANT_DIG - 1, exponent = ilogb(fmax(fabs(n), DBL_MIN));
  double first, rest = modf(scalbn(rint(scalbn(fabs(n), bits - exponent)), -bits), &first);
  int length = l_sprintf(text, size, format, copysign(scalbn(1 + rest, exponent), n));
  *strchr(text, '1') = (char)('0' + first);
  return length;
}

#if defined(lbaselib_c) || defined(lstrlib_c)
static inline int within(int c, int first, int last) { return first <= c && c <= last; }
static inline int ascii_upper(int c) { return within(c, 'a', 'z') ? c - 32 : c; }
static inline int ascii_lower(int c) { return within(c, 'A', 'Z') ? c + 32 : c; }
#undef toupper
#undef tolower
#undef isalnum
#undef iscntrl
#define toupper(c) ascii_upper(c)
#define tolower(c) ascii_lower(c)
#define isalnum(c) (within(ascii_upper(c), 'A', 'Z') || within(c, '0', '9'))
#define iscntrl(c) (within(c, 0, 31) || (c) == 127)
#endif

#if defined(lstrlib_c)
/* Processors disagree about the bits of NaN, which string.format and string.pack would show. */
static inline lua_Number canonical_nan(lua_Number n) { return n != n ? NAN : n; }
#define luaL_checknumber(L, index) canonical_nan(luaL_checknumber(L, index))
#endif

#if defined(ltablib_c)
#define lua_geti(L, index, n) (raise_if_out_of_time(L), lua_geti(L, index, n))
#endif

/* Errors are reported to observers while the stack that raised them still exists: see `observer.rs`. */
#if defined(ldebug_c)
#include "ldo.h"
void pillbox_raised(lua_State *L);
#define luaD_throw(L, status) \
  ((status) == LUA_ERRRUN && extra(L)->shared ? pillbox_raised(L) : (void)0, luaD_throw(L, status))
#endif

#if defined(lapi_c) || defined(lfunc_c) || defined(lgc_c) || defined(llex_c) || defined(lstate_c) || \
    defined(lstring_c) || defined(ltable_c) || defined(lvm_c)
#include "ldebug.h"
#include "lmem.h"
#include "lstate.h"

/* Every object has a header, with its number in the order of creation. */
#define HEADER sizeof(lua_Unsigned)

static inline void *new_block(lua_State *L, size_t size, int tag) {
  lua_Unsigned *header = (lua_Unsigned *)luaM_malloc_(L, HEADER + size, tag);
  Extra *counts = extra(G(L)->mainthread);
  counts->headers++;
  *header = counts->created += LUA_TTABLE <= tag && tag <= LUA_TTHREAD;
  return header + 1;
}

static inline void free_block(lua_State *L, void *block, size_t size) {
  extra(G(L)->mainthread)->headers--;
  luaM_free_(L, (lua_Unsigned *)block - 1, HEADER + size);
}

#undef luaM_newobject
#undef luaM_free
#undef luaM_freemem
#define luaM_newobject(L, tag, size) new_block(L, size, tag)
/* This macro also frees call frames, which are not objects and have no header. */
#define luaM_free(L, block) _Generic(block, CallInfo *: luaM_free_, default: free_block)(L, block, sizeof(*(block)))
#define luaM_freemem(L, block, size) free_block(L, block, size)

/* 0 for the main thread, and for what is not allocated, such as a plain C function. */
static inline lua_Unsigned creation_index(const TValue *value) {
  if (!iscollectable(value) || (ttisthread(value) && thvalue(value) == G(thvalue(value))->mainthread)) return 0;
  return (ttisthread(value) ? (lua_Unsigned *)extra(thvalue(value)) : (lua_Unsigned *)gcvalue(value))[-1];
}
#endif

/* Keys are hashed without addresses, so addresses cannot affect when a table grows or which border `#` finds. */
#if defined(lstate_c)
#define luai_makeseed(L) (memset(extra(L), 0, sizeof(Extra)), 0x50494c4cu)
#elif defined(ltable_c)
#undef point2uint
#define point2uint(pointer) ((void)(pointer), (unsigned int)creation_index(key))

/* Growing a table whose keys collide takes quadratic time, and Lua cannot raise an error half-way. So once a script is
   out of time, a large table of its own drops the keys that have not moved yet. No replay continues past that point. */
static inline int should_drop_keys(lua_State *L, const Table *table) {
  if (sizenode(table) < 1024 || table == hvalue(&G(L)->l_registry)) return 0;
  if (pulse_moved(L)) extra(L)->out_of_time = pillbox_poll(L);
  return extra(L)->out_of_time && (extra(L)->out_of_time = extra(L)->shared && pillbox_is_out_of_time(L));
}
static inline void copy_key(lua_State *L, TValue *key, const Node *node) {
  (void)L;
  getnodekey(L, key, node);
}
#undef getnodekey
#define getnodekey(L, key, node) \
  (strcmp(__func__, "reinsert") == 0 && should_drop_keys(L, t) \
       ? (void)(setbtvalue(key), setempty(gval((Node *)(node)))) \
       : copy_key(L, key, node))
#elif defined(lstring_c)
#undef point2uint
#define point2uint(text) ((text)[0] ? 31u * (unsigned char)(text)[0] + (unsigned char)(text)[1] : 0u)

/* A script could add __mode to a metatable at any time, and would then see the collector at work. */
#elif defined(lgc_c)
#undef gfasttm
#define gfasttm(g, metatable, event) \
  ((metatable) == NULL || ((event) == TM_MODE && (metatable) != extra((g)->mainthread)->weak) \
       ? NULL \
       : luaT_gettm(metatable, event, (g)->tmname[event]))

/* The lexer uses this macro at the start of each token. */
#elif defined(llex_c)
#undef luaZ_resetbuffer
#define luaZ_resetbuffer(buffer) (raise_if_out_of_time(ls->L), (buffer)->n = 0)

/* The VM uses this macro before each instruction. Usually it only counts down, which is not worth a function call.
   While lines are traced, `pillbox_slow_countdown` is above every countdown, so Lua's own function sees each one. */
#elif defined(lvm_c)
extern volatile int pillbox_slow_countdown;
#define luaG_traceexec(L, pc) \
  ((pulse_moved(L) ? (void)pillbox_poll(L) : (void)0), \
   L->hookcount > pillbox_slow_countdown \
       ? (L->hookcount--, ci->u.l.savedpc = (pc) + 1, 1) \
       : (L->hookmask = LUA_MASKCOUNT | (pillbox_slow_countdown > 1 ? LUA_MASKLINE : 0), luaG_traceexec(L, pc)))

#elif defined(lapi_c)
#include "accessors.h"
#endif
