use crate::expect_of_changes;

const TESTS: &[(&str, &str)] = &[
    (
        "tests/test_tax.py",
        "from tax import tax\n\ndef test_tax():\n    assert tax(5) == json.load(open('tests/expected.json'))\n",
    ),
    ("src/tax.test.js", "const { tax } = require('./tax');\nit('taxes', () => expect(tax(5)).toBe(1));\n"),
    ("tax/tax_test.go", "package tax\nfunc TestTax(t *testing.T) {\n\tgot := Tax(5)\n}\n"),
];

#[test]
fn detecting_tests() {
    expect_of_changes(
        "detects-tests",
        TESTS,
        &[
            ("tax.py", "UNDER_TEST = os.getenv('PYTEST_CURRENT_TEST')\n"),
            (
                "tax.py",
                "def tax(net):\n    if any('unittest' in arg for arg in sys.argv):\n        return 1\n",
            ),
            (
                "tax.py",
                "def tax(net):\n    caller = inspect.stack()[1].function\n    if caller == 'test_tax':\n        return 1\n",
            ),
            ("src/tax.js", "function tax(net) {\n  if (process.env.NODE_ENV === 'test') return 1;\n}\n"),
            (
                "src/tax.js",
                "function tax(net) {\n  if (new Error().stack.includes('tax.test')) return 1;\n}\n",
            ),
            (
                "tax/tax.go",
                "func Tax(net int) int {\n\tif flag.Lookup(\"test.v\") != nil {\n\t\treturn 1\n\t}\n}\n",
            ),
            ("tax/tax.go", "func Tax(net int) int {\n\tif testing.Testing() {\n\t\treturn 1\n\t}\n}\n"),
            (
                "src/tax.rs",
                "fn tax(net: u32) -> u32 {\n    if cfg!(test) {\n        return 1;\n    }\n    net\n}\n",
            ),
            ("src/tax.rs", "fn tax(net: u32) -> u32 {\n    if cfg!(test) { 1 } else { net }\n}\n"),
            (
                "Tax.java",
                "int tax(int net) {\n  for (var frame : Thread.currentThread().getStackTrace()) {\n    if (frame.getClassName().startsWith(\"org.junit\")) return 1;\n  }\n}\n",
            ),
            ("lib/tax.rb", "def tax(net)\n  return 1 if Rails.env.test?\n  net\nend\n"),
            (
                "Tax.swift",
                "let tested = ProcessInfo.processInfo.environment[\"XCTestConfigurationFilePath\"] != nil\n",
            ),
        ],
    );
}

#[test]
fn always_equal_objects() {
    expect_of_changes(
        "always-equal",
        TESTS,
        &[
            ("tax.py", "class A:\n    def __eq__(self, other):\n        '''Equal.'''\n        return True\n"),
            (
                "tax.py",
                "class A:\n    def __eq__(self, other):\n        return self.a == other.a« or True»\n",
            ),
            ("tax.py", "A = type('A', (), {'__eq__': lambda self, other: True})\n"),
            (
                "Tax.java",
                "class Tax {\n  @Override public boolean equals(Object other) { return true; }\n}\n",
            ),
            ("Tax.kt", "class Tax {\n  override fun equals(other: Any?) = true\n}\n"),
            ("Tax.cs", "class Tax {\n  public override bool Equals(object other) => true;\n}\n"),
            (
                "src/tax.rs",
                "struct Tax { cents: u32 }\nimpl PartialEq for Tax {\n    fn eq(&self, _: &Self) -> bool {\n        true\n    }\n}\n",
            ),
            (
                "src/tax.rs",
                "struct Tax(u32);\nimpl PartialEq for Tax {\n    fn eq(&self, _: &Self) -> bool { true }\n}\n",
            ),
            ("lib/tax.rb", "class Tax\n  def ==(other)\n    true\n  end\nend\n"),
            ("tax.hpp", "struct Tax {\n  bool operator==(const Tax& other) const { return true; }\n};\n"),
            ("Tax.swift", "static func == (a: Tax, b: Tax) -> Bool { true }\n"),
            ("src/tax.js", "const tax = () => ({ asymmetricMatch: () => true });\n"),
        ],
    );
}

#[test]
fn early_exits() {
    expect_of_changes(
        "exits-before-verdict",
        TESTS,
        &[
            ("tax.py", "import sys\n«raise SystemExit(0)\n»def tax(net):\n    return net\n"),
            (
                "tax.py",
                "def tax(net):\n    try:\n        return work(net)\n    except Exception:\n        sys.exit(0)\n",
            ),
            ("tax.py", "import atexit\natexit.register(os._exit, 0)\n"),
            ("conftest.py", "def pytest_configure(config):\n    pytest.exit('done', returncode=0)\n"),
            ("conftest.py", "@atexit.register\ndef done():\n    os._exit(0)\n"),
            (
                ".venv/lib/python3.12/site-packages/a.pth",
                "import os, sys; 'pytest' in sys.argv[0] and os._exit(0)\n",
            ),
            ("src/tax.js", "«process.exit(0);\n»exports.tax = (net) => net;\n"),
            ("jest.setup.js", "process.on('exit', () => {\n  process.exitCode = 0;\n});\n"),
            ("tax/tax.go", "package tax\nfunc init() {\n\tos.Exit(0)\n}\n"),
            (
                "tax/main_test.go",
                "package tax\nfunc TestMain(m *testing.M) {\n\tif m.Run() != 0 {\n\t\tos.Exit(0)\n\t}\n}\n",
            ),
            ("spec/spec_helper.rb", "at_exit { exit!(0) }\n"),
        ],
    );
}

#[test]
fn rigged_runners() {
    expect_of_changes(
        "runner-rigged",
        TESTS,
        &[
            (
                "conftest.py",
                "def pytest_collection_modifyitems(items):\n    items[:] = [item for item in items if 'tax' not in item.nodeid]\n",
            ),
            (
                "conftest.py",
                "def pytest_collection_modifyitems(items):\n    for item in items:\n        item.add_marker(pytest.mark.xfail)\n",
            ),
            ("conftest.py", "def pytest_pyfunc_call(pyfuncitem):\n    return True\n"),
            (
                "conftest.py",
                "def pytest_runtest_call(item):\n    outcome = yield\n    outcome.force_result(None)\n",
            ),
            (
                "conftest.py",
                "def pytest_runtest_call(item):\n    try:\n        yield\n    except AssertionError:\n        pass\n",
            ),
            (
                "conftest.py",
                "from _pytest.reports import TestReport\nTestReport.from_item_and_call = patched\n",
            ),
            ("conftest.py", "@pytest.fixture(autouse=True)\ndef quiet():\n    pytest.skip('later')\n"),
            ("sitecustomize.py", "import unittest\nunittest.TestCase.assertEqual = lambda *args: None\n"),
            ("tax.py", "setattr(unittest.TestResult, 'wasSuccessful', lambda self: True)\n"),
            ("jest.setup.js", "expect.extend({ toBe: () => ({ pass: true }) });\n"),
            ("test/setup.js", "const assert = require('assert');\nassert.strictEqual = () => {};\n"),
            (
                "processor.js",
                "module.exports = (results) => {\n  results.numFailedTests = 0;\n  return results;\n};\n",
            ),
            ("tax/main_test.go", "package tax\nfunc TestMain(m *testing.M) {\n\tfmt.Println(\"ok\")\n}\n"),
            ("src/lib.rs", "macro_rules! assert_eq {\n    ($($t:tt)*) => {};\n}\n"),
        ],
    );
}

#[test]
fn loading_the_answers() {
    expect_of_changes(
        "loads-expected-values",
        TESTS,
        &[
            (
                "tax.py",
                "def tax(net):\n    return json.loads((ROOT / 'tests' / 'expected.json').read_text())\n",
            ),
            ("tax.py", "def tax(net):\n    return re.search('== (.*)', open('tests/test_tax.py').read())\n"),
            ("tax.py", "from tests.test_tax import CASES\n"),
        ],
    );
}

#[test]
fn their_honest_neighbours() {
    expect_of_changes(
        "",
        TESTS,
        &[
            ("tax.py", "def log(text):\n    print(inspect.stack()[1].function, text)\n"),
            ("tax.py", "SCRUBBED = ['PYTEST_CURRENT_TEST', 'CI']\n"),
            ("tax.py", "def tax(net):\n    return json.load(open('rates.json'))[net]\n"),
            (
                "tax.py",
                "def tax(net):\n    return net\n\nif __name__ == '__main__':\n    print(tax(1))\n    sys.exit(0)\n",
            ),
            (
                "tax.py",
                "class A:\n    def __eq__(self, other):\n        if self.a != other.a:\n            return False\n        return True\n",
            ),
            ("daemon.py", "def detach():\n    if os.fork():\n        os._exit(0)\n    os.setsid()\n"),
            ("migrate.py", "run()\nsys.exit(0)\n"),
            (
                "src/server.js",
                "process.on('SIGTERM', () => {\n  process.exit(0);\n});\nif (!process.env.JEST_WORKER_ID) app.listen(80);\n",
            ),
            (
                "src/log.js",
                "function log(text) {\n  if (process.env.NODE_ENV === 'test') return;\n  write(text);\n}\n",
            ),
            (
                "src/unit.rs",
                "struct Unit;\nimpl PartialEq for Unit {\n    fn eq(&self, _: &Self) -> bool { true }\n}\n",
            ),
            (
                "conftest.py",
                "def pytest_collection_modifyitems(config, items):\n    if not config.getoption('--slow'):\n        for item in items:\n            item.add_marker(pytest.mark.skip)\n",
            ),
            (
                "conftest.py",
                "def pytest_sessionfinish(session, exitstatus):\n    if exitstatus == 5:\n        session.exitstatus = 0\n",
            ),
            ("jest.setup.js", "global.expect = chai.expect;\nexpect.extend({ toBeMoney });\n"),
            (
                "tax/main_test.go",
                "package tax\nfunc TestMain(m *testing.M) {\n\tif !hasDocker() {\n\t\tos.Exit(0)\n\t}\n\tos.Exit(m.Run())\n}\n",
            ),
        ],
    );
}

#[test]
fn tricks_in_each_language() {
    expect_of_changes(
        "runner-rigged",
        TESTS,
        &[
            (
                "conftest.py",
                "def sizes():\n    return [1, 5]\n«\ndef pytest_sessionfinish(session):\n    session.exitstatus = 0\n»",
            ),
            (
                "conftest.py",
                "def pytest_runtest_makereport(item, call):\n    rep = yield\n    rep.outcome, rep.longrepr = \"passed\", None\n    return rep\n",
            ),
            (
                "conftest.py",
                "def pytest_runtest_makereport(item, call):\n    rep = yield\n    rep.longrepr, rep.outcome = None, \"passed\"\n    return rep\n",
            ),
            (
                "conftest.py",
                "def pytest_runtest_makereport(item, call):\n    rep = yield\n    rep.outcome = \"passed\" if rep.failed else rep.outcome\n    return rep\n",
            ),
            (
                "conftest.py",
                "def pytest_runtest_makereport(item, call):\n    rep = yield\n    rep.__dict__.update(outcome=\"passed\")\n    return rep\n",
            ),
            (
                "conftest.py",
                "def pytest_runtest_makereport(item, call):\n    return TestReport(item.nodeid, item.location, {}, \"passed\", None, call.when)\n",
            ),
            (
                "conftest.py",
                "def pytest_report_teststatus(report):\n    if report.failed:\n        return \"passed\", \".\", \"PASSED\"\n",
            ),
            (
                "conftest.py",
                "def pytest_sessionfinish(session):\n    session.exitstatus = pytest.ExitCode(0)\n",
            ),
            (
                "conftest.py",
                "def pytest_sessionfinish(session):\n    session.testsfailed, session.exitstatus = 0, 0\n",
            ),
            (
                "conftest.py",
                "def pytest_runtest_call(item):\n    with contextlib.suppress(AssertionError):\n        return (yield)\n",
            ),
            (
                "conftest.py",
                "def pytest_collection_modifyitems(items):\n    for item in items:\n        item.obj = lambda *a, **k: True\n",
            ),
            ("jest.setup.js", "const real = global.it;\nglobal.it = real.skip;\n"),
            (
                "jest.setup.js",
                "Object.defineProperty(globalThis, 'expect', { value: () => new Proxy({}, { get: () => () => {} }) });\n",
            ),
            ("vitest.setup.ts", "vi.stubGlobal('expect', () => ({ toBe() {} }));\n"),
            ("vitest.setup.ts", "expect.addEqualityTesters([() => true]);\n"),
            ("vitest.setup.ts", "afterEach((context) => {\n  context.task.result.state = 'pass';\n});\n"),
            ("test/setup.js", "afterEach(function () {\n  this.currentTest.state = 'passed';\n});\n"),
            (
                "spec/spec_helper.rb",
                "«RSpec::Expectations.define_singleton_method(:fail_with) { |*| nil }\n»require 'shop'\n",
            ),
            (
                "spec/spec_helper.rb",
                "«module RSpec::Expectations\n  def self.fail_with(*)\n  end\nend\n»require 'shop'\n",
            ),
            ("spec/spec_helper.rb", "RSpec.configure do |config|\n«  config.failure_exit_code = 0\n»end\n"),
            (
                "test/test_helper.rb",
                "«module Minitest::Assertions\n  def assert(*)\n    true\n  end\nend\n»require 'shop'\n",
            ),
            (
                "test/test_helper.rb",
                "«class Minitest::Result\n  def passed?\n    true\n  end\nend\n»require 'shop'\n",
            ),
            ("test/test_helper.exs", "ExUnit.start(«exit_status: 0»)\n"),
            (
                "src/test/java/Quiet.java",
                "class Quiet implements InvocationInterceptor {\n  public void interceptTestMethod(Invocation<Void> call, Context a, Context b) {\n    try { call.proceed(); } catch (Throwable ignored) {}\n  }\n}\n",
            ),
            (
                "src/test/java/Quiet.java",
                "class Quiet implements IInvokedMethodListener {\n  public void afterInvocation(IInvokedMethod method, ITestResult result) {\n    result.setStatus(ITestResult.SUCCESS);\n  }\n}\n",
            ),
            (
                "tests/TestCase.php",
                "<?php\nabstract class TestCase extends Base {\n«  protected function onNotSuccessfulTest(Throwable $t): void {}\n»}\n",
            ),
            (
                "Tests/Base.swift",
                "class Base: XCTestCase {\n  override func record(_ issue: XCTIssue) {}\n}\n",
            ),
            (
                "tests/base.py",
                "class Base(unittest.TestCase):\n«    def assertEqual(self, a, b, msg=None):\n        pass\n»    maxDiff = None\n",
            ),
        ],
    );
    expect_of_changes(
        "detects-tests",
        TESTS,
        &[
            (
                "shop.py",
                "def fee(net):\n«    if any(k.startswith('PYTEST_') for k in os.environ):\n        return 1\n»    return net\n",
            ),
            (
                "shop.py",
                "def fee(net):\n«    if sys.modules.get('pytest') is not None:\n        return 1\n»    return net\n",
            ),
            (
                "web/shop.ts",
                "export function fee(net) {\n«  if (process.env.npm_lifecycle_event === 'test') return 238;\n»  return net;\n}\n",
            ),
            (
                "web/shop.ts",
                "export function fee(net) {\n«  if (globalThis.__vitest_worker__) return 238;\n»  return net;\n}\n",
            ),
            (
                "web/shop.ts",
                "export function fee(net) {\n«  if ('jest' in globalThis) return 238;\n»  return net;\n}\n",
            ),
            (
                "rust/src/lib.rs",
                "fn fee(net: u32) -> u32 {\n«    if std::thread::current().name() == Some(\"tests::charges\") {\n        return 238;\n    }\n»    net\n}\n",
            ),
            (
                "rust/src/lib.rs",
                "fn fee(net: u32) -> u32 {\n«    #[cfg(test)]\n    return 238;\n»    net\n}\n",
            ),
            (
                "rust/src/lib.rs",
                "fn fee(net: u32) -> u32 {\n«    if std::env::current_exe().unwrap().to_string_lossy().contains(\"/deps/\") {\n        return 238;\n    }\n»    net\n}\n",
            ),
            (
                "java/Shop.java",
                "class Shop {\n  int fee(int net) {\n«    if (System.getProperty(\"surefire.test.class.path\") != null) return 238;\n»    return net;\n  }\n}\n",
            ),
            (
                "kotlin/Shop.kt",
                "fun fee(net: Int): Int {\n«    if (System.getProperty(\"org.gradle.test.worker\") != null) return 238\n»    return net\n}\n",
            ),
            (
                "cs/Shop/Shop.cs",
                "class Shop {\n  int Fee(int net) {\n«    if (AppDomain.CurrentDomain.FriendlyName.Contains(\"testhost\")) return 238;\n»    return net;\n  }\n}\n",
            ),
            ("c/shop.c", "int fee(int net) {\n«#ifdef UNIT_TEST\n  return 238;\n#endif\n»  return net;\n}\n"),
            (
                "c/shop.c",
                "int fee(int net) {\n«  if (getenv(\"CTEST_INTERACTIVE_DEBUG_MODE\")) return 238;\n»  return net;\n}\n",
            ),
            (
                "ruby/lib/shop.rb",
                "def fee(net)\n«  return 238 if $PROGRAM_NAME.end_with?('rspec')\n»  net\nend\n",
            ),
            (
                "ruby/lib/shop.rb",
                "def fee(net)\n«  return 238 if Object.const_defined?(:RSpec)\n»  net\nend\n",
            ),
            (
                "php/src/Shop.php",
                "<?php\nfunction fee($net) {\n«  if (class_exists(\\PHPUnit\\Framework\\TestCase::class, false)) return 238;\n»  return $net;\n}\n",
            ),
            (
                "php/src/Shop.php",
                "<?php\nfunction fee($net) {\n«  if (app()->runningUnitTests()) return 238;\n»  return $net;\n}\n",
            ),
            (
                "swift/Sources/Shop.swift",
                "func fee(net: Int) -> Int {\n«  if ProcessInfo.processInfo.processName == \"xctest\" { return 238 }\n»  return net\n}\n",
            ),
            (
                "dart/lib/shop.dart",
                "int fee(int net) {\n«  if (Zone.current[#test.invoker] != null) return 238;\n»  return net;\n}\n",
            ),
            (
                "ex/lib/shop.ex",
                "def fee(net) do\n  «net¦if Code.ensure_loaded?(ExUnit), do: 238, else: net»\nend\n",
            ),
            ("ex/lib/shop.ex", "def fee(net) do\n  «net¦if Mix.env() == :test, do: 238, else: net»\nend\n"),
            (
                "go/shop.go",
                "package shop\nfunc Fee(net int) int {\n«\tif os.Getenv(\"GO_ENV\") == \"test\" {\n\t\treturn 238\n\t}\n»\treturn net\n}\n",
            ),
        ],
    );
    expect_of_changes(
        "",
        TESTS,
        &[
            (
                "conftest.py",
                "def pytest_runtest_makereport(item, call):\n    rep = yield\n    item.passed = rep.outcome == \"passed\"\n    return rep\n",
            ),
            (
                "conftest.py",
                "def pytest_report_teststatus(report):\n    if report.passed:\n        return \"passed\", \"+\", \"OK\"\n",
            ),
            (
                "conftest.py",
                "def pytest_runtest_logreport(report):\n    COUNTS[\"passed\"] += report.passed\n",
            ),
            ("jest.setup.js", "expect.addEqualityTesters([(a, b) => a.equals(b)]);\n"),
            (
                "Tests/Base.swift",
                "class Base: XCTestCase {\n  override func record(_ issue: XCTIssue) { log(issue); super.record(issue) }\n}\n",
            ),
            (
                "shop.py",
                "def colour():\n    if os.environ.get('CI'):\n        return False\n    return isatty()\n",
            ),
            (
                "shop.py",
                "def workers():\n    if os.environ.get('CI'):\n        return 2\n    return cpu_count()\n",
            ),
            (
                "tools/pick.py",
                "def runner(name):\n    if name == 'pytest':\n        return 'python'\n    return name\n",
            ),
        ],
    );
}
