/* Accessors that the C API lacks. They are compiled against Lua's own structures, so Rust needs no copy of a layout. */

#include "lopcodes.h"
#include "lstring.h"

static TValue *index2value(lua_State *L, int index);

volatile size_t pillbox_pulse;

int *pillbox_countdown(lua_State *L) { return &L->hookcount; }
void pillbox_allow_hook(lua_State *L) { L->allowhook = 1; }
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

/* Call these two only inside the hook, while a Lua function is running. */
Instruction pillbox_next_instruction(lua_State *L) { return L->ci->u.l.savedpc[-1]; }
int pillbox_varargs(lua_State *L) { return clLvalue(s2v(L->ci->func.p))->p->is_vararg ? L->ci->u.l.nextraargs : 0; }

/* Checks the constants in `slow_instructions.rs`. */
static_assert(sizeof(Instruction) == 4 && SIZE_OP == 7 && POS_A == 7 && POS_B == 16 && POS_C == 24, "operands");
static_assert(OP_GETTABLE == 12 && OP_GETI == 13 && OP_GETFIELD == 14 && OP_SETTABLE == 16 && OP_SETI == 17 &&
              OP_SETFIELD == 18 && OP_SELF == 20 && OP_CONCAT == 53 && OP_EQ == 57 && OP_LT == 58 && OP_LE == 59 &&
              OP_EQK == 60 && OP_CALL == 68 && OP_TAILCALL == 69 && OP_RETURN == 70 && OP_VARARG == 80, "opcodes");
