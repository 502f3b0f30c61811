use super::*;

fn printed(source: &str) -> Vec<String> {
    let sandbox = Sandbox::new().unwrap();
    let chunk = sandbox.compile("test.lua", source.as_bytes(), &sandbox.environment([]).unwrap()).unwrap();
    capture_prints(|| sandbox.run(spec(&During::Load, HOOK_BUDGET), &stream(), || chunk.call::<()>(())).unwrap()).1
}

#[test]
fn print_shows_what_is_in_a_table() {
    for (value, expected) in [
        ("{}", "{}"),
        ("1, 'a', { 1.0, 'a\\n' }, nil", "1\ta\t{ 1.0, \"a\\n\" }\tnil"),
        (
            "{ 7, z = 1, a = { true }, ['x y'] = print, [5] = 0.1 }",
            "{ 7, [5] = 0.1, a = { true }, [\"x y\"] = function, z = 1 }",
        ),
        ("(function() local t = {} t.me = t return t end)()", "{ me = <cycle> }"),
        ("setmetatable({ 1 }, { __tostring = function() return 'mine' end })", "mine"),
        ("tostring({ 1 })", "table"),
        ("{ '\\27[2J' }", "{ \"\\u{1b}[2J\" }"),
    ] {
        assert_eq!(printed(&format!("print({value})")), [expected]);
    }
    let long = printed("print({ first = ('a'):rep(50), second = { ('b'):rep(50) } })");
    assert_eq!(long, [format!("{{\n  first = \"{}\",\n  second = {{ \"{}\" }},\n}}", "a".repeat(50), "b".repeat(50))]);
}

#[test]
fn print_cuts_a_large_table() {
    for fill in ["t[i] = i", "t['k' .. i] = i", "t = { t, t }", "t[i] = ('x'):rep(100)", "t[{}] = t"] {
        let line = printed(&format!("local t = {{}} for i = 1, 30000 do {fill} end print(t)")).remove(0);
        assert!(line.contains("...") && line.len() < 16_000, "{fill}: {} bytes", line.len());
    }
}

/// Runs an announced script. Returns its error, the instructions that it used, and what it left in the table `left`.
fn run_counted(source: &str, budget: u64) -> (Option<String>, u64, String) {
    let sandbox = Sandbox::new().unwrap();
    let left = Value::Table(sandbox.lua().create_table().unwrap());
    let environment = sandbox.environment([("left", left.clone())]).unwrap();
    let chunk = sandbox.compile("test.lua", source.as_bytes(), &environment).unwrap();
    sandbox.announce(&chunk, "test.lua", None, source.as_bytes()).unwrap();
    let mut spent = 0;
    let call = || chunk.call::<()>(()).inspect(|()| spent = sandbox.meter().spent());
    let result = capture_prints(|| sandbox.run(spec(&During::Load, budget), &stream(), call)).0;
    (result.err().map(|error| error.summary()), spent, sandbox.describe(&left, Detail::Full))
}

#[test]
fn a_table_costs_what_its_type_name_did() {
    let cost = |table: &str| run_counted(&format!("local big = {{ 1, 2, x = {{ 'text' }} }} print({table})"), 10_000).1;
    assert_eq!(cost("big"), cost("'table'"));
}

/// Looks at everything on each line, as the most curious user would.
#[derive(Default)]
struct Inspector(RefCell<Vec<u32>>);

impl Observer for Inspector {
    fn line(&self, line: Line, paused: &Paused) -> Flow {
        self.0.borrow_mut().push(line.number);
        for level in paused.levels() {
            assert_eq!(
                level.evaluate("#('x'):rep(100000) + math.random(1)").result.unwrap(),
                [Value::Integer(100_001)]
            );
        }
        Flow::Continue
    }
}

#[test]
fn tracing_and_evaluating_do_not_move_the_instruction_limit() {
    let source = "local step = coroutine.wrap(function()\n while true do\n coroutine.yield(math.random(9))\n end\n end)
        left.text = ''\n while true do\n left.text = left.text .. step()\n left.caught = pcall(error, {})\n end";
    for budget in (3000..3400).step_by(37) {
        let inspector = Inspector::default();
        let traced = observe(&inspector, || {
            let _tracing = Tracing::begin();
            run_counted(source, budget)
        });
        assert_eq!(traced, run_counted(source, budget));
        assert!(inspector.0.borrow().windows(3).any(|lines| lines == [8, 3, 9]), "{:?}", inspector.0);
    }
}
