/* Accessors that the C API lacks. They are compiled against Lua's own structures, so Rust needs no copy of a layout. */

#include "lopcodes.h"
#include "lstring.h"

static TValue *index2value(lua_State *L, int index);

volatile size_t pillbox_pulse;
volatile int pillbox_slow_countdown = 1;

int *pillbox_countdown(lua_State *L) { return &L->hookcount; }
int pillbox_allow_hook(lua_State *L, int allowed) {
  int before = L->allowhook;
  L->allowhook = (lu_byte)allowed;
  return before;
}
int pillbox_is_in_lua(lua_State *L) { return isLua(L->ci); }
const void *pillbox_stack_block(lua_State *L) { return L->stack.p; }
void pillbox_check_time(lua_State *L) { raise_if_out_of_time(L); }

size_t pillbox_header_bytes(lua_State *L) { return HEADER * extra(G(L)->mainthread)->headers; }
size_t pillbox_string_length(size_t block) { return block - HEADER - sizelstring(0); }
lua_Integer pillbox_creation_index(lua_State *L, int index) {
  return (lua_Integer)creation_index(index2value(L, index));
}
void pillbox_honour_mode(lua_State *L, int index) { extra(G(L)->mainthread)->weak = hvalue(index2value(L, index)); }

size_t pillbox_capacity(lua_State *L, int index) {
  Table *table = hvalue(index2value(L, index));
  return (size_t)table->alimit + sizenode(table);
}

int pillbox_number_text(double number, char *text, size_t size) { return lua_number2str(text, size, number); }

/* A function's prototype has no use for a creation index, so its header holds the key of its script, and this bit. */
#define HAS_KEY ((lua_Unsigned)1 << 63)
#define header_of(prototype) (((lua_Unsigned *)(prototype))[-1])
typedef void (*LineVisitor)(void *data, int line);

/* Lua adds a return after a tail call, and another at the end of a file even if the file has its own. */
static int is_unreachable_return(const Proto *prototype, int pc) {
  OpCode before = pc > 0 ? GET_OPCODE(prototype->code[pc - 1]) : OP_MOVE;
  int ends_file = prototype->linedefined == 0 && pc == prototype->sizecode - 1;
  return before == OP_TAILCALL || (ends_file && before == OP_RETURN);
}

static void set_key(Proto *prototype, lua_Unsigned key, LineVisitor visit, void *data) {
  header_of(prototype) = HAS_KEY | key;
  /* A function with `...` begins with an instruction that no line event is sent for. */
  for (int pc = prototype->is_vararg; visit && pc < prototype->sizecode; pc++)
    if (!is_unreachable_return(prototype, pc)) visit(data, luaG_getfuncline(prototype, pc));
  for (int inner = 0; inner < prototype->sizep; inner++) set_key(prototype->p[inner], key, visit, data);
}

/* Marks the chunk at `index` and its functions. `visit`, unless it is null, is given the line of each instruction. */
void pillbox_set_script_key(lua_State *L, int index, lua_Unsigned key, LineVisitor visit, void *data) {
  set_key(clLvalue(index2value(L, index))->p, key, visit, data);
}

static lua_Unsigned key_of(const TValue *function) {
  lua_Unsigned header = ttisLclosure(function) ? header_of(clLvalue(function)->p) : 0;
  return header & HAS_KEY ? header : 0;
}

/* These give 0 for a function that belongs to no script. */
lua_Unsigned pillbox_function_key(lua_State *L, int index) { return key_of(index2value(L, index)); }
lua_Unsigned pillbox_running_key(lua_State *L) { return key_of(s2v(L->ci->func.p)); }

/* A tail call has replaced its caller, and counts as both. */
int pillbox_call_depth(lua_State *L, int limit) {
  int depth = 0;
  for (CallInfo *call = L->ci; call != &L->base_ci && depth < limit; call = call->previous)
    depth += call->callstatus & CIST_TAIL ? 2 : 1;
  return depth;
}

lua_State *pillbox_main_thread(lua_State *L) { return G(L)->mainthread; }

/* Call these two only inside the hook, while a Lua function is running. */
Instruction pillbox_next_instruction(lua_State *L) { return L->ci->u.l.savedpc[-1]; }
int pillbox_varargs(lua_State *L) { return clLvalue(s2v(L->ci->func.p))->p->is_vararg ? L->ci->u.l.nextraargs : 0; }

/* Checks the constants in `slow_instructions.rs`. */
static_assert(sizeof(Instruction) == 4 && SIZE_OP == 7 && POS_A == 7 && POS_B == 16 && POS_C == 24, "operands");
static_assert(OP_GETTABLE == 12 && OP_GETI == 13 && OP_GETFIELD == 14 && OP_SETTABLE == 16 && OP_SETI == 17 &&
              OP_SETFIELD == 18 && OP_SELF == 20 && OP_CONCAT == 53 && OP_EQ == 57 && OP_LT == 58 && OP_LE == 59 &&
              OP_EQK == 60 && OP_CALL == 68 && OP_TAILCALL == 69 && OP_RETURN == 70 && OP_VARARG == 80, "opcodes");
