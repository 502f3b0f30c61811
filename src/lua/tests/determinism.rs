//! Behaviour that in stock Lua depends on the process, the processor or the system must be the same everywhere.

use super::*;

#[test]
fn pairs_gives_object_keys_in_order_of_creation() {
    let made = "local made = {ipairs({}), math.floor}
        made[3] = coroutine.running()
        for i = 4, 400 do
            local garbage = {{}, ('x'):rep(i)}
            made[i] = ({{}, function() return i end, coroutine.create(print), hold(1)})[i % 4 + 1]
        end
        made[1], made[2] = made[2], made[1]
        local t = {}
        for i = #made, 1, -1 do t[made[i]] = i end";
    for walk in ["pairs(t)", "next, t"] {
        returns(&format!("{made} local n = 0 for _, i in {walk} do n = n + 1 assert(i == n, i) end return n"), "400");
    }
}

#[test]
fn table_lengths_and_instruction_counts_do_not_depend_on_addresses() {
    let source = b"while true do
        local t = {1, 2, 3, 4, 5, 6, 7, 8}
        local keys = {{}, {}, print, 'a' .. _G.sum, {}, 'b' .. _G.sum}
        for _, key in ipairs(keys) do t[key] = true end
        t[2], t[3], t[4], t[5], t[6], t[keys[1]], t[keys[4]], t[keys[5]] = nil
        t[{}], t['c' .. _G.sum], t[{}] = 1, 2, 3
        _G.sum = (_G.sum * 7 + #t) % 1000003
    end";
    // All are alive at once, and so at different addresses.
    let sandboxes = [(); 6].map(|()| Sandbox::new().unwrap());
    let sums = sandboxes.each_ref().map(|sandbox| {
        let globals = sandbox.environment([("sum", Value::Integer(0))]).unwrap();
        let chunk = sandbox.compile("test.lua", source, &globals).unwrap();
        sandbox.run(spec(&During::Unspecified, 300_000), &stream(), || chunk.call::<()>(())).unwrap_err();
        globals.get::<i64>("sum").unwrap()
    });
    assert_eq!(sums, [sums[0]; 6]);
}

#[test]
fn nan_has_one_text_and_one_set_of_bits() {
    for nan in ["0/0", "-(0/0)"] {
        let shown = "n .. '', table.concat({n}), ('%f %g %a %s'):format(n, n, n, n)";
        let bits = "('%x'):format(('<j'):unpack(('<d'):pack(n)))";
        returns(&format!("local n = {nan} return {shown}, {bits}"), "nan nan nan nan nan nan 7ff8000000000000");
    }
}

#[test]
fn powers_are_correctly_rounded() {
    returns("for n = 0, 22 do assert(10 ^ n == tonumber('1e' .. n)) end return 2 ^ 53 == 1 << 53", "true");
    returns("local x = 2 return ('%a %a'):format(x ^ 0.5, 3 ^ -x)", "0x1.6a09e667f3bcdp+0 0x1.c71c71c71c71cp-4");
}

#[test]
fn hexadecimal_floats_round_to_even_and_subnormals_begin_with_zero() {
    returns("return ('%.1a %.1a %.1a'):format(0x1.08p3, -0x1.18p3, 0x1.f8p3)", "0x1.0p+3 -0x1.2p+3 0x2.0p+3");
    returns("return ('%.0a %a'):format(0x0.8p-1022, 5e-324)", "0x0p-1022 0x0.0000000000001p-1022");
}

#[test]
fn pack_sizes_and_string_positions_behave_as_on_64_bits() {
    let sizes = "('l'):packsize(), ('LT'):packsize(), ('!i1j'):packsize(), #('s'):pack(''), #('s2'):pack('')";
    returns(&format!("return {sizes}, ('ls'):unpack(('ls'):pack(-1 << 40, 'a'))"), "8 16 16 8 2 -1099511627776 a 18");
    returns("local far = (1 << 32) + 1 return #('abc'):sub(far), ('abc'):sub(-far, far), ('abc'):byte(far)", "0 abc");
    fails("('l4'):packsize()", "invalid format option '4'");
}

#[test]
fn case_and_string_order_follow_ascii() {
    returns(r"return ('hi\xe9'):upper() == 'HI\xe9', ('I\xc9'):lower() == 'i\xc9', 'a' < 'B'", "true true false");
}

#[test]
fn an_error_object_shows_no_address() {
    let raise = "function() error(setmetatable({}, {__name = 'Oops'})) end";
    returns(&format!("return pcall(call, {raise})"), "false test.lua:1: error raised with a Oops instead of a message");
}

#[test]
fn no_key_makes_a_table_weak() {
    let made = r"local m = {['\0weak'] = 'v'} local t = setmetatable({{}}, m) m.__mode = 'v'";
    returns(&format!("{made} for _ = 1, 1e5 do local _ = {{}} end return type(t[1])"), "table");
}

#[test]
fn a_function_added_to_string_is_a_method_only_in_that_script() {
    let sandbox = Sandbox::new().unwrap();
    let run = |name, source: &str| run_in(&sandbox, name, source.as_bytes(), HOOK_BUDGET).unwrap();
    let trim = "string.trim = function(s) return s:match('^ *(.-) *$') end";
    assert_eq!(run("a.lua", &format!("{trim} local function f(s) return s:trim() end return f(' x ')")), "x");
    assert_eq!(run("b.lua", "return ('').trim, getmetatable(string)"), "nil nil");
}
