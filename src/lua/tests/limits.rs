use super::*;

const ENDLESS: &[&str] = &[
    "while true do end",
    "while true do pcall(function() while true do end end) end",
    "local function f() while true do end end while true do xpcall(f, f) end",
    "xpcall(error, function() while true do end end)",
    "while true do pcall(error) end",
    "while true do pcall(refuse) end",
    "while true do pcall(function() return misspelt end) end",
    "local function f(n) while n == 0 do pcall(refuse) end f(n - 1) end f(150000)",
    "local function f() pcall(f) pcall(f) end f()",
    "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
    "while true do coroutine.wrap(function() end)() end",
    "local f = coroutine.wrap(function() while true do coroutine.yield() end end) while true do f() end",
    "local x <close> = setmetatable({}, {__close = function() while true do end end}) while true do end",
    "local c = coroutine.create(function()
       local x <close> = setmetatable({}, {__close = function() while true do end end}) coroutine.yield() end)
     coroutine.resume(c) coroutine.close(c)",
    "error(setmetatable({}, {__tostring = function() while true do end end}))",
    "local function f() return f() end f()",
    "while true do local t = {} end",
    "while true do local f = function() end end",
    "while true do work(1000) end",
    "local t = {} for i = 1, 1e5 do t[-i] = i end for i = 1, 1e5 do t[-i] = nil end while not next(t) do pairs(t) end",
    "while true do print('hello') end",
    "table.move({}, 1, 1e15, 2)",
    "table.insert(setmetatable({}, {__len = function() return 1 << 60 end}), 1, 0)",
    "table.remove(setmetatable({}, {__len = function() return 1 << 60 end}), 1)",
    "table.sort(setmetatable({}, {__len = function() return 1 << 30 end}))",
    "table.concat(setmetatable({}, {__index = type}), '', 1, 1e15)",
    "('a'):rep(40):find(('a*'):rep(40) .. 'b')",
    "('a'):rep(1e5):gsub('.-.-b', '')",
    "for _ in ('('):rep(1e6):gmatch('%b()') do end",
    "('a'):rep(1e7):find(('a'):rep(1e6) .. 'b', 1, true)",
    "string.pack('c2000000000', '')",
    "local s = ('a'):rep(1e6) while true do s:upper() end",
    "local s = ('a'):rep(1e6) while true do s:sub(2) end",
    "local s = ('a'):rep(1e6) while true do utf8.len(s) end",
    "local s = ('\\0'):rep(1e6) while true do ('%q'):format(s) end",
    "local s = ('1'):rep(1e6) while true do local _ = s + 1, tonumber(s) end",
    "while true do ('%99.99f'):format(1e308) end",
    "while true do tostring(0.1) end",
    "while true do ('abc'):match('%a+') end",
    "while true do math.sin(1e300) end",
    "local x = 0.1 while true do local _ = x .. '' end",
    "local s = ('a'):rep(1e7) while true do local _ = s .. 'x' end",
    "local s = ('a'):rep(80) while true do local _ = s .. 'x' end",
    "local a, b = ('a'):rep(5e7), ('a'):rep(5e7) for _ = 1, 1000 do end while a == b do end",
    "local a, b = ('\\0'):rep(1e6), ('\\0'):rep(1e6) while a <= b do end",
    "local a, b = ('a'):rep(1e7), ('a'):rep(1e7) local t = {[a] = 1} while t[b] do end",
    "local function f(...) while true do select('#', ...) end end f(table.unpack({}, 1, 2e5))",
    "local function f(...) return f(1, ...) end f()",
    "local function f(n) if n > 0 then return 1, f(n - 1) end end while true do f(1e5) end",
    "local t = {x = 1} for _ = 1, 1900 do t = setmetatable({}, {__index = t}) end while t.x do end",
    "local t = {} for i = 1, 1e5 do t['k' .. i] = i end while true do pairs(t) end",
    "local t = {} for i = 1, 1e5 do t['k' .. i] = i end while true do next(t) end",
    "local t = {} for i = 1, 1e5 do t[i] = -i end while true do table.sort(t) end",
    "local t = {} for i = 1, 1e5 do t[i] = i end while true do table.insert(t, 1, table.remove(t, 1)) end",
];

const MEMORY_BOMBS: &[&str] = &[
    "local s = 'x' while true do s = s .. s end",
    "local t = {} while true do t[#t + 1] = ('x'):rep(1e6) end",
    "local t = {} while true do t = {t, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16} end",
    "while true do pcall(string.rep, 'x', 1e15) end",
    "local s = ('x'):rep(1e8) while true do pcall(function() return s .. s .. s .. s .. s .. s end) end",
    "local t = {} while true do t[#t + 1] = hold(1e6) end",
];

const RECURSIVE: &[&str] = &[
    "local function f() f() end f()",
    "local function f() call(f) end f()",
    "local t = {} setmetatable(t, {__call = t}) t()",
    "local t = {} setmetatable(t, {__call = t}) while true do pcall(t) end",
    "local function f() hook(f) end f()",
    "local function f() coroutine.wrap(f)() end f()",
    "local function f() ('a'):gsub('.', f) end f()",
    "local function f() table.sort({1, 2}, f) end f()",
    "local t = setmetatable({}, {__index = function(t, k) return t[k] end}) return t.x",
];

/// Each script must be stopped with `message`, and leave the state fit for the next run.
fn all_stop(scripts: &[&str], budget: u64, message: &str) {
    for script in scripts {
        let sandbox = Sandbox::new().unwrap();
        let error = run_in(&sandbox, "test.lua", format!(";{script}").as_bytes(), budget).expect_err(script);
        assert!(error.message.contains(message), "{script}\n{error}");
        assert!(error.to_string().lines().count() < 30, "{error}");
        assert_eq!(run_in(&sandbox, "next.lua", b"return #('x'):rep(1e6)", budget).as_deref(), Ok("1000000"));
    }
}

#[test]
fn endless_work_stops_at_the_instruction_limit() {
    all_stop(ENDLESS, 5_000_000, "limit of 5 million instructions");
}

#[test]
fn memory_bombs_stop_at_the_memory_limit() {
    all_stop(MEMORY_BOMBS, DECISION_BUDGET, "limit of 256 MiB");
}

#[test]
fn recursion_stops_on_a_small_thread() {
    let thread = std::thread::Builder::new().stack_size(1 << 20);
    thread.spawn(|| all_stop(RECURSIVE, HOOK_BUDGET, "stack overflow")).unwrap().join().unwrap();
}

#[test]
fn garbage_does_not_count_as_memory() {
    returns("local kept = hold(2e8) for _ = 1, 1000 do hold(1e7) end return 'done'", "done");
    returns("return #(''):rep(1e15)", "0");
    fails("table.unpack({}, 1, 1e15)", "too many results to unpack");
}

#[test]
fn a_stop_names_its_line() {
    fails("local x = 1\npcall(coroutine.wrap(function()\nwhile true do end end))", "test.lua:3: in load: stopped");
    fails("local s = 'x'\nfor _ = 1, 99 do\ns = s .. s end", "test.lua:3: in load: out of memory");
}

#[test]
fn inner_runs_have_budgets_of_their_own() {
    returns("for _ = 1, 200 do hook(function() work(90000) end) end return 'done'", "done");
    returns(
        "return pcall(hook, function() while true do end end)",
        "false test.lua:1: in on_match: stopped at the limit of 100000 instructions (an endless loop?)",
    );
    let error =
        run_in(&Sandbox::new().unwrap(), "test.lua", b"local f = type while true do pcall(hook, f) end", 90_000);
    assert!(error.unwrap_err().message.contains("limit of 90000"));
}

#[test]
fn a_budget_ends_at_the_same_instruction_whatever_ran_before() {
    let sandbox = Sandbox::new().unwrap();
    let source = b"while true do
        local t = {a = 1, b = 2.5, [_G.count] = 3}
        for k, v in pairs(t) do coroutine.wrap(function() return k .. v, ('x'):rep(300) end)() end
        _G.count = _G.count + 1
    end";
    let counts = [0, 1, 77, 5000].map(|earlier| {
        run_in(&sandbox, "other.lua", format!("for i = 1, {earlier} do local _ = {{i}} end").as_bytes(), HOOK_BUDGET)
            .unwrap();
        let environment = sandbox.environment([("count", Value::Integer(1))]).unwrap();
        let chunk = sandbox.compile("test.lua", source, &environment).unwrap();
        sandbox.run(spec(&During::Unspecified, 1_000_000), &stream(), || chunk.call::<()>(())).unwrap_err();
        environment.get::<i64>("count").unwrap()
    });
    assert!(counts[0] > 100);
    assert_eq!(counts, [counts[0]; 4]);
}

#[test]
fn a_stopped_coroutine_is_still_metered_when_closed_later() {
    let closing = "local c = coroutine.create(function()
        local x <close> = setmetatable({}, {__close = function() while true do end end}) while true do end end)
        pcall(hook, function() coroutine.resume(c) end) coroutine.close(c)";
    fails(closing, "limit of 10 million instructions");
}

#[test]
fn a_dropped_sandbox_frees_its_state() {
    let sandbox = Sandbox::new().unwrap();
    run_in(&sandbox, "test.lua", b"rawset(_G, 'kept', hold(10)) hook(function() end)", HOOK_BUDGET).unwrap();
    let (lua, meter) = (sandbox.lua().weak(), Rc::downgrade(sandbox.meter()));
    drop(sandbox);
    assert!(lua.try_upgrade().is_none() && meter.upgrade().is_none());
}

const SHORT_LIMIT: std::time::Duration = std::time::Duration::from_millis(100);

#[test]
fn code_that_is_slower_than_its_price_stops_at_the_time_limit() {
    let slow_to_compile = format!("local x local y = x{}", " or x".repeat(1_000_000));
    for script in [
        "local digits = (' '):rep(3e7) .. '1' while true do pcall(math.abs, digits) end",
        "local t = {} for _ = 1, 1900 do t = setmetatable({}, {__index = t}) end table.move(t, 1, 4e7, 1, {})",
        // These keys collide only once the table has grown for the last time.
        "local t = {} for i = 1, 262145 do t[i * 524287] = true end return t",
        &slow_to_compile,
    ] {
        let sandbox = Sandbox::new().unwrap();
        sandbox.set_time_limit(SHORT_LIMIT);
        let globals = sandbox.environment([]).unwrap();
        let load = || sandbox.compile("test.lua", script.as_bytes(), &globals)?.call::<()>(());
        let error = sandbox.run(spec(&During::Load, DECISION_BUDGET), &stream(), load).unwrap_err();
        assert_eq!(error.message, OUT_OF_TIME, "{script:.80}");
        assert_eq!(error.kind, ScriptErrorKind::OutOfTime, "{script:.80}");
        sandbox.set_time_limit(crate::lua::limits::TIME_LIMIT);
        assert_eq!(run_in(&sandbox, "next.lua", b"for _ = 1, 9e6 do end return 1", HOOK_BUDGET).as_deref(), Ok("1"));
    }
}

#[test]
fn a_timeout_in_an_inner_run_stops_the_outer_run() {
    let slow = "local digits = (' '):rep(3e5) .. '1' local function f() while true do math.abs(digits) end end";
    let sandbox = Sandbox::new().unwrap();
    sandbox.set_time_limit(SHORT_LIMIT);
    let script = format!("{slow} while true do pcall(hook, f) end");
    let summary = run_in(&sandbox, "test.lua", script.as_bytes(), HOOK_BUDGET).unwrap_err().summary();
    assert!(summary.contains(OUT_OF_TIME), "{summary}");
}
