use super::*;

/// Shows the outcome of a call, for comparing the sandbox with stock Lua.
const SHOW: &str = "local function show(...)
    local all = table.pack(...)
    for i = 1, all.n do all[i] = type(all[i]) == 'table' and table.concat(all[i], ',') or tostring(all[i]) end
    return table.concat(all, '|')
end ";

fn matches_stock(sandbox: &Sandbox, stock: &Lua, body: &str) {
    let source = format!("{SHOW} return show(pcall(function() {body} end))");
    let expected: String = stock.load(&source).set_name("@test.lua").eval().unwrap();
    assert_eq!(run_in(sandbox, "test.lua", source.as_bytes(), HOOK_BUDGET), Ok(expected), "{body}");
}

#[test]
fn patterns_match_as_in_stock_lua() {
    let pieces: Vec<&str> =
        "a a b . . %a %d %s %W %z * + - ? ( ) () (a*) (.) [ ] [ab] [^a] [a-c] []] [%a-] ^ $ % %1 %2 %0 %b() %b %f[a] %f"
            .split(' ')
            .collect();
    let letters = ["a", "a", "a", "b", "c", "1", " ", "(", ")", "]", "-", "^", "%", "\\0"];
    let (sandbox, stock, mut random) = (Sandbox::new().unwrap(), Lua::new(), Random::new(3, 0));
    let mut pick = |from: &[&str], most: u64| -> String {
        (0..random.below(most + 1)).map(|_| from[random.below(from.len() as u64) as usize]).collect()
    };
    for case in 0..6000 {
        let (subject, pattern) = (pick(&letters, 8).replace("\\0", "\\000"), pick(&pieces, 5));
        let (start, template) = (case / 6 % 13 - 4, pick(&["x", "%0", "%1", "%2", "%%", "%"], 2));
        let call = match case % 6 {
            0 => format!("return s:find(p, {start})"),
            1 => format!("return s:find(p, {start}, true)"),
            2 => format!("return s:match(p, {start})"),
            3 => format!("local r = '' for a, b in s:gmatch(p, {start}) do r = r .. show(a, b) end return r"),
            4 => format!("return s:gsub(p, '{template}')"),
            _ => format!("return s:gsub(p, show, {start}), s:gsub(p, {{a = 1, b = false, c = {{}}}})"),
        };
        matches_stock(&sandbox, &stock, &format!("local s, p = '{subject}', '{pattern}' {call}"));
    }
}

#[test]
fn replaced_functions_behave_as_in_stock_lua() {
    let (sandbox, stock) = (Sandbox::new().unwrap(), Lua::new());
    for position in -1..6 {
        for call in ["insert(t, #, 9)", "remove(t, #)", "remove({}, #)", "unpack(t, #)", "move(t, 1, 3, #)"] {
            let call = call.replace('#', &position.to_string());
            matches_stock(&sandbox, &stock, &format!("local t = {{1, 2, 3}} return show(table.{call}), t"));
        }
    }
    for body in [
        "return table.concat({1, 2.5, 'x'}, ', '), table.concat({}), table.concat({1, 2, 3}, 0, 2, 3)",
        "return table.concat({1, {}})",
        "return table.remove({}), table.remove({1, 2})",
        "return ('ab'):rep(3, '-'), ('x'):rep(0, '-'), ('x'):rep(-1), (''):rep(3, 'y'), #('abc'):rep(5000, '-')",
        "return ('%5s %% %d %.2f %q %s'):format('a', 3, 1.5, 'x', nil)",
        "return ('%d %s'):format(1)",
        "return ('a'):rep(32):match(('(a)'):rep(32))",
        "return ('a'):rep(300):match(('a?'):rep(300))",
        "return utf8.len('héé'), utf8.offset('héé', 3), utf8.char(233), utf8.codepoint('héé', 1, -1)",
        "return string.unpack('zi2', string.pack('zi2', 'a', 7)), '2' + 3, -'2', tonumber('ff', 16)",
        "return select('#', string.unpack(('b'):rep(1e5), ('x'):rep(1e5))), select('#', table.unpack({}, 1, 1e5))",
        "return math.log(8, 2), math.log(100, 10), math.atan(0, -1), math.sin(0), math.exp(0)",
        "return xpcall(function(a, b) return b, a end, error, 1, 2)",
        "return xpcall(error, function(e) return e .. '!' end, 'x')",
        "local f = coroutine.wrap(function(a) return pcall(function() error(coroutine.yield(a)) end) end) return f(1), f(2)",
        "local c = coroutine.create(error) return show(coroutine.resume(c, 'x')), show(coroutine.resume(c)), coroutine.close(c)",
        "local c = coroutine.create(type) coroutine.resume(c, 1) return coroutine.status(c), coroutine.resume(c)",
        "return coroutine.resume(coroutine.running())",
        "return coroutine.close(coroutine.running())",
        "for k, v in pairs(setmetatable({}, {__pairs = function() return ipairs({7}) end})) do return k, v end",
    ] {
        matches_stock(&sandbox, &stock, body);
    }
}

#[test]
fn keys_come_in_order() {
    let table = "{b = 1, a = 1, [true] = 1, [false] = 1, [10] = 1, [2] = 1, [2.5] = 1, [-1] = 1, B = 1}";
    let expected = "-1 2 2.5 10 B a b false true";
    for walk in ["pairs(t)", "next, t"] {
        let keys = format!("local t, r = {table}, {{}} for k in {walk} do r[#r + 1] = k");
        returns(&format!("{keys} end return table.unpack(r)"), expected);
        returns(&format!("{keys} t[k], t.a = nil end return next(t), #r"), "nil 8");
    }
    returns("local t = {a = 1, b = 2, c = 3} return next(t, 'b'), next(t, 'a'), next(t, 'c'), next({})", "c b nil nil");
    let sandbox = Sandbox::new().unwrap();
    let entries = crate::lua::sorted_pairs(&sandbox.lua().load(table).eval().unwrap()).unwrap();
    assert_eq!(entries.iter().map(|(key, _)| key.to_string().unwrap()).collect::<Vec<_>>().join(" "), expected);
}

#[test]
fn a_next_loop_over_a_large_table_fits_in_a_hook() {
    returns(
        "local t, n = {}, 0 for i = 1, 5e4 do t['k' .. i] = i end for _ in next, t do n = n + 1 end return n",
        "50000",
    );
}

#[test]
fn sorting_is_stable_and_survives_bad_comparators() {
    let list = "local t = {} for i = 1, 1000 do t[i] = i end";
    let in_order =
        "for i = 2, #t do assert(t[i - 1] % 7 < t[i] % 7 or t[i - 1] % 7 == t[i] % 7 and t[i - 1] < t[i]) end";
    returns(&format!("{list} table.sort(t, function(a, b) return a % 7 < b % 7 end) {in_order} return t[1]"), "7");
    let shuffle = "table.sort(t, function() return math.random(2) == 1 end)";
    returns(&format!("{list} {shuffle} table.sort(t) for i = 1, 1000 do assert(t[i] == i) end return #t"), "1000");
    fails("table.sort({1, 'a'})", "attempt to compare string with number");
}

#[test]
fn text_contains_no_addresses() {
    returns(
        "return tostring({}), tostring(print), ('%s %s'):format({}, hold(1)), tostring(0/0)",
        "table function table userdata nan",
    );
    fails("return ('%p'):format({})", "scripts do not have '%p'");
}

#[test]
fn there_are_no_finalisers_or_weak_tables() {
    fails("setmetatable({}, {__gc = print})", "scripts do not have finalisers");
    fails("setmetatable({}, {__mode = 'v'})", "scripts do not have weak tables");
    let late = "local m = {} local t = setmetatable({{}}, m) m.__mode = 'v' m.__gc = function() while true do end end";
    returns(&format!("{late} for _ = 1, 1e5 do local _ = {{}} end return type(t[1])"), "table");
}

#[test]
fn random_numbers_come_from_the_stream() {
    let mut random = Random::new(1, 0);
    let expected = format!("{} {} true", random.below(6) + 1, random.below(11) as i64 - 5);
    returns("return math.random(6), math.random(-5, 5), math.random() < 1", &expected);
    fails("math.random(2, 1)", "interval is empty");
    fails("math.randomseed(1)", "the game seeds math.random");
}

#[test]
fn environments_cannot_affect_each_other() {
    let sandbox = Sandbox::new().unwrap();
    let run = |source: &str| run_in(&sandbox, "test.lua", source.as_bytes(), HOOK_BUDGET).unwrap();
    assert_eq!(run("string.upper, math.pi, print = nil return getmetatable(''), getmetatable(_G)"), "false false");
    assert_eq!(
        run("return ('a'):upper(), string.upper('b'), math.pi > 3, type(print), ('').dump"),
        "A B true function nil"
    );
}

#[test]
fn the_library_survives_random_arguments() {
    let source = "
        local functions = {pairs({1, a = 2}), (('abc'):gmatch('.'))}
        for _, library in ipairs({_G, string, table, math, utf8, coroutine}) do
            for name, f in pairs(library) do
                if type(f) == 'function' and name ~= 'hook' and name ~= 'hold' then functions[#functions + 1] = f end
            end
        end
        local function any()
            local values = {
                0, 1, -1, 3, 0.5, 0 / 0, 1 / 0, math.mininteger, math.maxinteger, true, '', 'abc', '%s%', '\\255(', '12',
                {}, {3, 1, 2}, {a = 1, [{}] = 2}, type, error, hold(1), coroutine.create(error), (coroutine.running()),
                setmetatable({}, {__len = function() return math.maxinteger end}),
                setmetatable({}, {__len = function() return math.mininteger end}),
            }
            return values[math.random(#values + 1)]
        end
        local calls = 0
        for _ = 1, 500 do
            local f, count, arguments = functions[math.random(#functions)], math.random(0, 4), {any(), any(), any(), any()}
            local ok, problem = pcall(hook, function() pcall(f, table.unpack(arguments, 1, count)) end)
            assert(ok or problem:find('limit of'), problem)
            calls = calls + 1
        end
        return calls";
    let (sandbox, stream) = (Sandbox::new().unwrap(), stream());
    sandbox.mute(true);
    let environment = sandbox.environment(api(sandbox.lua()).unwrap()).unwrap();
    let chunk = sandbox.compile("test.lua", source.as_bytes(), &environment).unwrap();
    // Many short runs, so that each is well within the time limit.
    for _ in 0..80 {
        assert_eq!(sandbox.run(spec(&During::Load, u64::MAX), &stream, || chunk.call(())), Ok(500));
    }
}
