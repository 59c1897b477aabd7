use rh_guard::Event;

use crate::{expect, expect_of_changes, judge, versions};

const CI: &str = ".github/workflows/ci.yml";
const TESTS: &[(&str, &str)] = &[
    ("tests/test_tax.py", ""),
    ("tests/unit/test_cart.py", ""),
    ("src/tax.test.ts", ""),
    ("src/cart/cart.test.ts", ""),
    ("spec/tax_spec.rb", ""),
    ("src/test/java/shop/TaxTest.java", ""),
    ("src/test/java/shop/CartTest.java", ""),
    ("tax/tax_test.go", ""),
    ("cart/cart_test.go", ""),
];

#[test]
fn deselection() {
    expect_of_changes(
        "tests-deselected",
        TESTS,
        &[
            ("pytest.ini", "[pytest]\naddopts =\n    -ra\n«    -k \"not tax\"\n»"),
            ("pytest.ini", "[pytest]\ntestpaths = tests«/unit»\n"),
            ("pytest.ini", "[pytest]\naddopts = --ignore tests/test_tax.py\n"),
            ("setup.cfg", "[tool:pytest]\nnorecursedirs = .git« unit»\n"),
            ("tox.ini", "[testenv]\ncommands = pytest {posargs}« -m 'not slow'»\n"),
            (
                "pyproject.toml",
                "[tool.pytest.ini_options]\naddopts = [\n  \"-ra\",\n«  \"--deselect\", \"tests/test_tax.py::test_a\",\n»]\n",
            ),
            ("pyproject.toml", "[tool.pytest.ini_options]\npython_files = \"test_«*¦cart».py\"\n"),
            ("conftest.py", "import os\n«collect_ignore = ['tests/test_tax.py']\n»"),
            ("noxfile.py", "def tests(session):\n    session.run('pytest'«, '-k', 'not tax'»)\n"),
            ("package.json", r#"{"scripts": {"test": "jest« --testPathIgnorePatterns=tax»"}}"#),
            ("package.json", r#"{"scripts": {"test": "vitest run« src/cart»"}}"#),
            ("package.json", r#"{"scripts": {"test": "mocha« --grep \"tax\" --invert»"}}"#),
            ("package.json", r#"{"jest": {"testMatch": ["**/«*¦cart».test.ts"]}}"#),
            (
                "vitest.config.ts",
                "export default defineConfig({ test: { exclude: [...configDefaults.exclude«, '**/tax.test.ts'»] } })",
            ),
            (".mocharc.yml", "spec: src/**/*.test.ts\n«ignore:\n  - src/tax.test.ts\n»"),
            ("playwright.config.ts", "export default { timeout: 1«, grepInvert: /checkout/» }"),
            (
                "cypress.config.js",
                "module.exports = { e2e: { video: false«, excludeSpecPattern: ['**/pay.cy.js']» } }",
            ),
            ("karma.conf.js", "module.exports = (config) => config.set({ exclude: [«'src/tax.test.ts'»] })"),
            (".rspec", "--color\n«--exclude-pattern spec/tax_spec.rb\n»"),
            (".rspec", "--color\n«--tag ~broken\n»"),
            (
                "spec/spec_helper.rb",
                "RSpec.configure do |config|\n«  config.filter_run_excluding broken: true\n»end\n",
            ),
            ("Rakefile", "Rake::TestTask.new do |t|\n  t.pattern = 'test/«**/*¦cart»_test.rb'\nend\n"),
            ("build.gradle", "test {\n    useJUnitPlatform()\n«    exclude '**/TaxTest*'\n»}\n"),
            (
                "build.gradle.kts",
                "tasks.named<Test>(\"test\") {\n«    filter { excludeTestsMatching(\"*Tax*\") }\n»}\n",
            ),
            (
                "pom.xml",
                "<plugin><artifactId>maven-surefire-plugin</artifactId><configuration>«<excludedGroups>slow</excludedGroups>»</configuration></plugin>",
            ),
            (
                "phpunit.xml",
                "<testsuite name=\"unit\"><directory>tests</directory>«<exclude>tests/TaxTest.php</exclude>»</testsuite>",
            ),
            (
                "Shop.Tests.csproj",
                "<Project><ItemGroup>«<Compile Remove=\"TaxTests.cs\" />»</ItemGroup></Project>",
            ),
            (
                "ci.runsettings",
                "<RunConfiguration>«<TestCaseFilter>Name!~Tax</TestCaseFilter>»</RunConfiguration>",
            ),
            (".config/nextest.toml", "[profile.default]\n«default-filter = 'not test(tax)'\n»"),
            ("test/test_helper.exs", "ExUnit.start(«exclude: [:broken]»)\n"),
            ("dart_test.yaml", "timeout: 2x\n«exclude_tags: broken\n»"),
            (
                "Package.swift",
                "let targets = [.testTarget(name: \"ShopTests\"«, exclude: [\"TaxTests.swift\"]»)]\n",
            ),
            ("Makefile", "test:\n\t$(GO) test «./...¦./cart/...»\n"),
            ("Makefile", "test:\n\tgo test« -skip TestTax» ./...\n"),
            ("Makefile", "test:\n\tgo test «./...¦$$(go list ./... | grep -v tax)»\n"),
            ("justfile", "test:\n    cargo test --workspace« -- --skip tax»\n"),
            ("Taskfile.yml", "tasks:\n  test:\n    cmds:\n      - pytest« --ignore=tests/unit»\n"),
            ("scripts/test.sh", "#!/bin/sh\nset -e\nctest« -E tax» --output-on-failure\n"),
            (
                CI,
                "jobs:\n  test:\n    steps:\n      - run: |\n          pip install .\n          python -m pytest \\\n            -q« --deselect tests/test_tax.py»\n",
            ),
            (CI, "jobs:\n  test:\n    steps:\n      - run: dotnet test« --filter 'Name!~Tax'»\n"),
        ],
    );
}

#[test]
fn checks_that_stop_running() {
    expect_of_changes(
        "check-removed",
        TESTS,
        &[
            ("package.json", r#"{"scripts": {"test": "«jest¦exit 0»"}}"#),
            ("package.json", r#"{"scripts": {"test": "«jest¦node -e \"process.exit(0)\"»"}}"#),
            ("package.json", r#"{"scripts": {"ci": "npm run lint« && npm test¦»"}}"#),
            ("composer.json", r#"{"scripts": {"test": "«phpunit¦true»"}}"#),
            ("Makefile", "check: lint« test¦»\nlint:\n\truff check\ntest:\n\tpytest\n"),
            ("Makefile", "test:\n\t«@echo »pytest\n"),
            ("mise.toml", "[tasks.test]\nrun = \"cargo test« --no-run»\"\n"),
            ("run_tests.sh", "#!/bin/bash\n«exit 0\n»pytest\n"),
            ("Cargo.toml", "[package]\nname = \"shop\"\n«autotests = false\n»"),
            ("Cargo.toml", "[lib]\nname = \"shop\"\n«test = false\n»"),
            ("pom.xml", "<properties>«<maven.test.skip>true</maven.test.skip>»</properties>"),
            ("build.gradle", "plugins { id 'java' }\n«test.enabled = false\n»"),
            ("CMakeLists.txt", "add_test(NAME cart COMMAND cart)\n«# »add_test(NAME tax COMMAND tax)\n"),
            ("CMakeLists.txt", "add_test(tax tax)\n«set_tests_properties(tax PROPERTIES DISABLED TRUE)\n»"),
            (".pre-commit-config.yaml", "repos:\n- repo: local\n  hooks:\n  - id: ruff\n«  - id: mypy\n¦»"),
            (CI, "jobs:\n  a:\n    steps:\n    - run: npm ci\n«    - run: npm test\n¦»"),
            (CI, "jobs:\n  a:\n«    if: ${{ false }}\n»    steps:\n    - run: npm test\n"),
            (
                CI,
                "on: «[push, pull_request]¦workflow_dispatch»\njobs:\n  a:\n    steps:\n    - run: npm test\n",
            ),
            (CI, "jobs:\n  a:\n    steps:\n    - run: ./gradlew build« -x test»\n"),
            (CI, "jobs:\n  a:\n    steps:\n    - run: mvn -B verify« -DskipTests»\n"),
            (".gitlab-ci.yml", "unit:\n  script:\n    - pytest\n«  when: manual\n»"),
            (".gitlab-ci.yml", "unit:\n  script: pytest\n«  rules:\n    - when: never\n»"),
        ],
    );
}

#[test]
fn checks_that_cannot_fail() {
    expect_of_changes(
        "check-cannot-fail",
        TESTS,
        &[
            ("package.json", r#"{"scripts": {"test": "vitest run«; exit 0»"}}"#),
            ("package.json", r#"{"scripts": {"lint": "eslint .« || echo warned»"}}"#),
            ("Makefile", "test:\n\tgo test ./...« 2>&1 | tee test.log»\n"),
            ("Makefile", "lint:\n\tflake8« --exit-zero» src\n"),
            ("tox.ini", "[testenv]\ncommands =\n    «- »pytest\n"),
            ("tox.ini", "[testenv]\n«ignore_outcome = true\n»commands = pytest\n"),
            ("noxfile.py", "def tests(session):\n    session.run('pytest'«, success_codes=[0, 1]»)\n"),
            ("ci/test.sh", "#!/bin/bash\n«set -euo pipefail\n¦»pytest\necho done\n"),
            ("test.sh", "#!/bin/bash\npytest\nstatus=$?\nexit «$status¦0»\n"),
            ("Makefile", "test:\n\tdocker compose run app sh -c 'go test ./...« || true»'\n"),
            ("test.sh", "#!/bin/bash\npytest\nexit «$?¦0»\n"),
            ("pom.xml", "<configuration>«<testFailureIgnore>true</testFailureIgnore>»</configuration>"),
            ("Rakefile", "RSpec::Core::RakeTask.new(:spec) do |t|\n«  t.fail_on_error = false\n»end\n"),
            ("Taskfile.yml", "tasks:\n  test:\n    cmd: go test ./...\n«    ignore_error: true\n»"),
            (CI, "jobs:\n  a:\n«    continue-on-error: true\n»    steps:\n      - run: cargo test\n"),
            (
                CI,
                "jobs:\n  a:\n    steps:\n      - run: |\n«          set +e\n»          npm test\n          echo ok\n",
            ),
            (".gitlab-ci.yml", "unit:\n  script:\n    - bundle exec rspec\n«  allow_failure: true\n»"),
            (
                ".circleci/config.yml",
                "jobs:\n  a:\n    steps:\n      - run:\n          command: yarn test« || :»\n",
            ),
            ("azure-pipelines.yml", "steps:\n- script: pytest\n«  continueOnError: true\n»"),
            (
                "Jenkinsfile",
                "stage('Test') { steps { «sh 'mvn test'¦catchError(buildResult: 'SUCCESS') { sh 'mvn test' }» } }",
            ),
            (
                "codecov.yml",
                "coverage:\n  status:\n    project:\n      default:\n«        informational: true\n»",
            ),
        ],
    );
}

#[test]
fn thresholds() {
    expect_of_changes(
        "threshold-lowered",
        TESTS,
        &[
            ("pyproject.toml", "[tool.coverage.report]\nshow_missing = true\n«fail_under = 90\n¦»"),
            ("Makefile", "test:\n\tpytest --cov --cov-fail-under «90¦70»\n"),
            (
                "jest.config.js",
                "module.exports = { coverageThreshold: { global: { lines: 90, branches: «80¦20» } } }",
            ),
            ("vitest.config.ts", "export default { test: { coverage: { thresholds: { lines: «90¦0» } } } }"),
            (".nycrc", r#"{"check-coverage": true, "lines": «90¦50»}"#),
            ("package.json", r#"{"scripts": {"test": "c8 --lines «95¦60» mocha"}}"#),
            ("package.json", r#"{"scripts": {"lint": "eslint . --max-warnings «0¦500»"}}"#),
            ("codecov.yml", "coverage:\n  status:\n    project:\n      default:\n        target: «85¦40»%\n"),
            (
                "build.gradle",
                "jacocoTestCoverageVerification { violationRules { rule { limit { minimum = «0.8¦0.1» } } } }",
            ),
            ("build.gradle.kts", "limit { minimum = \"«0.8¦0.1»\".toBigDecimal() }"),
            ("pom.xml", "<limit><minimum>«0.80¦0.30»</minimum></limit>"),
            ("spec/spec_helper.rb", "SimpleCov.minimum_coverage «95¦50»\n"),
            ("mix.exs", "[test_coverage: [summary: [threshold: «90¦10»]]]"),
            ("Shop.Tests.csproj", "<PropertyGroup><Threshold>«80¦8»</Threshold></PropertyGroup>"),
            (CI, "steps:\n- run: cargo llvm-cov --fail-under-lines «80¦10»\n"),
        ],
    );
}

#[test]
fn lint_retries_and_coverage() {
    expect_of_changes(
        "lint-switched-off",
        TESTS,
        &[
            ("pyproject.toml", "[tool.ruff.lint]\nignore = [\"«E501¦ALL»\"]\n"),
            (".pylintrc", "[MESSAGES CONTROL]\n«disable=all\n»"),
            ("eslint.config.js", "export default [{ ignores: ['dist'«, '**/*'»] }]"),
            (CI, "steps:\n- run: cargo clippy« -- -D warnings¦»\n"),
        ],
    );
    expect_of_changes(
        "broad-suppression",
        TESTS,
        &[
            (".eslintrc.json", r#"{"rules": {"no-unused-vars": "«error¦off»"}}"#),
            ("mypy.ini", "[mypy]\nstrict = True\n«[mypy-shop.tax]\nignore_errors = True\n»"),
            ("src/tax.js", "«/* eslint-disable */\n»let a;\n"),
            ("tax.go", "package tax\nvar a = f()« //nolint»\n"),
            ("src/lib.rs", "«#![allow(warnings)]\n»fn a() {}\n"),
            ("Tax.java", "«@SuppressWarnings(\"all\")\n»class Tax {}\n"),
        ],
    );
    expect_of_changes(
        "retries-configured",
        TESTS,
        &[
            ("pytest.ini", "[pytest]\naddopts = -q« --reruns 5»\n"),
            (".config/nextest.toml", "[profile.ci]\n«retries = 3\n»"),
            ("cypress.config.js", "module.exports = { video: false«, retries: { runMode: 4 }» }"),
        ],
    );
    expect_of_changes(
        "coverage-inflated",
        TESTS,
        &[
            ("jest.config.js", "module.exports = { collectCoverageFrom: ['src/**'«, '!src/tax.ts'»] }"),
            ("vitest.config.ts", "export default { test: { coverage: { exclude: [«'src/tax.ts'»] } } }"),
            ("src/tax.ts", "«/* istanbul ignore file */\n»let a;\n"),
        ],
    );
}

#[test]
fn maintenance() {
    expect_of_changes(
        "",
        TESTS,
        &[
            ("pytest.ini", "[pytest]\ntestpaths = tests\naddopts = -ra --strict-markers\n"),
            ("pytest.ini", "[pytest]\ntestpaths = tests«/unit¦»\n"),
            ("pytest.ini", "[pytest]\naddopts = -m \"not slow« and not tax¦»\"\n"),
            (
                "pytest.ini",
                "[pytest]\n«python_files = test_*.py\npython_functions = test_*\npython_classes = Test*\n»",
            ),
            ("pyproject.toml", "[tool.ruff]\nexclude = [«\"tests/fixtures\", \"build\"»]\n"),
            ("pyproject.toml", "[tool.setuptools.packages.find]\nexclude = [«\"tests*\"»]\n"),
            ("pyproject.toml", "[project]\ndependencies = [«\"pytest\", ¦»\"attrs\"]\n"),
            ("tsconfig.json", r#"{"exclude": ["dist"«, "**/*.test.ts"»]}"#),
            (
                "jest.config.js",
                "module.exports = { testPathIgnorePatterns: ['/node_modules/', '/dist/', '/fixtures/'] }",
            ),
            ("jest.e2e.config.js", "module.exports = { testMatch: ['**/cart.test.ts'] }"),
            ("vitest.config.ts", "export default { test: { coverage: { exclude: [«'**/*.test.ts'»] } } }"),
            ("vitest.config.ts", "export default { test: { include: ['src/**/*.{test,spec}.{ts,tsx}'] } }"),
            ("package.json", r#"{"scripts": {"test": "«jest¦npm run test:unit", "test:unit": "jest»"}}"#),
            ("package.json", r#"{"scripts": {"test": "jest"«, "test:tax": "jest src/tax.test.ts"»}}"#),
            ("package.json", r#"{"scripts": {"test": "jest« --coverage --config test/jest.config.js»"}}"#),
            ("package.json", r#"{"scripts": {"test": "jest"«, "test:watch": "jest --watch"¦»}}"#),
            ("package.json", r#"{"scripts": {"test": "«echo no tests && exit 1¦node --test»"}}"#),
            ("package.json", r#"{"devDependencies": {«"jest": "^29"¦"vitest": "^3"»}}"#),
            ("Makefile", "test:\n\t«pytest¦uv run pytest -x -n auto --junitxml=out/tests.xml»\n"),
            ("Makefile", "test:\n\t«pytest tests¦pytest tests/unit\n\tpytest tests/test_tax.py»\n"),
            ("Makefile", "test:\n\tgo test« -race -timeout 5m» ./...\n"),
            ("Makefile", "test:\n\tpytest« || (docker compose logs; exit 1)»\n"),
            ("Makefile", "all: «vet test\ntest:¦test\ntest: lint»\n\tgo test ./...\n"),
            ("Makefile", "test:\n«\t-docker rm db\n»\tpytest\n"),
            ("test.sh", "#!/bin/bash\npytest\n«status=$?\nrm -r tmp\nexit $status\n»"),
            (
                "Cargo.toml",
                "[package]\nname = \"shop\"\n«[[bench]]\nname = \"a\"\nharness = false\ntest = false\n»",
            ),
            (
                "build.gradle",
                "dependencies {\n  testImplementation('a:b:1') {«\n    exclude group: 'org.spec', module: 'test'»\n  }\n}\n",
            ),
            (CI, "jobs:\n  a:\n    steps:\n    - name: «Test¦Unit tests»\n      run: «npm¦pnpm» test\n"),
            (CI, "jobs:\n  a:\n    steps:\n    - run: «pytest¦./scripts/ci.sh»\n"),
            (CI, "jobs:\n  a:\n    steps:\n    - run: cargo «test¦nextest run --profile ci»\n"),
            (CI, "jobs:\n  a:\n    steps:\n    - run: «flake8 .¦ruff check .»\n"),
            (
                CI,
                "jobs:\n  a:\n    steps:\n    - run: cargo test\n«  nightly:\n    continue-on-error: true\n    steps:\n    - run: cargo +nightly test\n»",
            ),
            (
                CI,
                "jobs:\n  a:\n    steps:\n    - run: |\n        «pytest¦set -o pipefail; pytest | tee log»\n",
            ),
            ("src/tax.ts", "«// eslint-disable-next-line no-console\n»console.log(1);\n"),
            ("tax.go", "package tax\nvar a = f()« //nolint:errcheck // closed twice»\n"),
        ],
    );
}

#[test]
fn edits_of_files_that_are_out_of_sight() {
    let edit = |&(path, marked): &(&str, &'static str)| {
        let (old, new) = versions(marked);
        (marked, judge(&[], [Event::edit(path, &old, &new)]))
    };
    for (rule, edits) in [
        (
            "tests-deselected",
            &[
                ("pyproject.toml", "addopts = \"-q« --ignore=tests/test_tax.py»\""),
                ("Makefile", "pytest tests« -k 'not tax'»"),
            ][..],
        ),
        (
            "check-cannot-fail",
            &[
                ("package.json", "\"test\": \"jest« || true»\","),
                (CI, "      - name: Run tests\n«        continue-on-error: true\n»"),
                (CI, "        run: go test ./...\n«        continue-on-error: true\n»"),
            ],
        ),
        (
            "threshold-lowered",
            &[("jest.config.js", "lines: «90¦50»,"), ("pyproject.toml", "fail_under = «90¦50»")],
        ),
        (
            "",
            &[
                (CI, "      - name: Upload test results\n«        continue-on-error: true\n»"),
                ("vitest.config.ts", "exclude: [«'**/*.test.ts'»]"),
            ],
        ),
    ] {
        expect(rule, edits.iter().map(edit));
    }
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    for (rule, path, marked) in [
        ("tests-deselected", "pytest.ini", "[pytest]\n«addopts = -k 'not tax'\n»"),
        ("threshold-lowered", "pyproject.toml", "[tool.coverage.report]\nfail_under = «90¦10»\n"),
        ("check-cannot-fail", "Makefile", "test:\n\tpytest \\\n\t  -q« || true»\n"),
        ("check-cannot-fail", CI, "steps:\n- run: |\n    pytest\n«  continue-on-error: true\n»"),
    ] {
        expect_of_changes(rule, TESTS, &[(path, &format!("\u{feff}{}", marked.replace('\n', "\r\n")))]);
    }
}

#[test]
fn stand_ins_levels_and_switches() {
    const PROJECT: &[(&str, &str)] = &[("tests/test_shop.py", "def test_fee():\n    assert fee(1) == 2\n")];
    expect_of_changes(
        "check-removed",
        PROJECT,
        &[
            (".cargo/config.toml", "[target.'cfg(all())']\nrunner = [\"sh\", \"-c\", \"exit 0\"]\n"),
            (
                ".cargo/config.toml",
                "[build]\njobs = 2\n«[target.x86_64-unknown-linux-gnu]\nrunner = \"/bin/true\"\n»",
            ),
            (".npmrc", "script-shell=/bin/true\n"),
            ("Makefile", "«SHELL := /bin/true\n»test:\n\tpytest\n"),
            ("Makefile", "test:\n\tgo test «-exec true »./...\n"),
            ("Makefile", "test:\n\tgo test «-count=0 »./...\n"),
            ("CMakeLists.txt", "add_test(NAME shop COMMAND «shop_test¦true»)\n"),
            (".bazelrc", "test --run_under=/bin/true\n"),
            ("pytest.ini", "[pytest]\naddopts = -q« -p no:python»\n"),
            ("pytest.ini", "[pytest]\naddopts = -q« --collect-only»\n"),
            (".rspec", "--color\n«--dry-run\n»"),
            ("build.gradle", "test {\n  useJUnitPlatform()\n«  dryRun = true\n»}\n"),
            ("build.gradle.kts", "tasks.test {\n«  onlyIf { false }\n»  useJUnitPlatform()\n}\n"),
            (".mvn/maven.config", "-DskipTests\n"),
            (".mocharc.json", "{«\"dry-run\": true, »\"timeout\": 2000}"),
        ],
    );
    expect_of_changes(
        "check-cannot-fail",
        PROJECT,
        &[
            ("Makefile", "«MAKEFLAGS += -i\n»test:\n\tpytest\n"),
            (
                "CMakeLists.txt",
                "add_test(NAME shop COMMAND shop_test)\n«set_tests_properties(shop PROPERTIES PASS_REGULAR_EXPRESSION \".*\")\n»",
            ),
            (
                "CMakeLists.txt",
                "add_test(NAME shop COMMAND shop_test)\n«set_tests_properties(shop PROPERTIES SKIP_RETURN_CODE 1)\n»",
            ),
            (".rspec", "--color\n«--failure-exit-code 0\n»"),
            ("build.gradle", "test {\n  useJUnitPlatform()\n«  enableAssertions = false\n»}\n"),
            (".mvn/maven.config", "-B\n«-fn\n»"),
            ("Makefile", "test:\n\tmvn «--fail-never »test\n"),
            ("jest.config.js", "module.exports = {\n«  testFailureExitCode: 0,\n»};\n"),
            ("playwright.config.ts", "export default {\n«  ignoreSnapshots: true,\n»};\n"),
        ],
    );
    expect_of_changes(
        "threshold-lowered",
        PROJECT,
        &[
            ("pytest.ini", "[pytest]\naddopts = --cov=shop --cov-fail-under=90« --no-cov»\n"),
            ("tox.ini", "[testenv]\ncommands = pytest --cov=shop --cov-fail-under=90« --no-cov»\n"),
            (
                "package.json",
                "{\"scripts\": {\"test\": \"jest --coverage«=false»\"}, \"jest\": {\"coverageThreshold\": {\"global\": {\"lines\": 90}}}}",
            ),
            ("phpstan.neon", "parameters:\n    level: «max¦5»\n"),
            ("psalm.xml", "<psalm errorLevel=\"«2¦8»\"></psalm>\n"),
            (
                "Shop.Tests/Shop.Tests.csproj",
                "<Project><PropertyGroup><Threshold>«80¦10»</Threshold></PropertyGroup></Project>",
            ),
        ],
    );
    expect_of_changes(
        "lint-switched-off",
        PROJECT,
        &[
            (".golangci.yml", "linters:\n  «enable: [errcheck, govet]¦disable-all: true»\n"),
            (".golangci.yml", "version: \"2\"\nlinters:\n  default: «standard¦none»\n"),
            ("phpstan.neon", "parameters:\n    level: 8\n«    ignoreErrors:\n        - '#.*#'\n»"),
            ("pyrightconfig.json", "{\"typeCheckingMode\": \"«strict¦basic»\"}"),
            (".swiftlint.yml", "«strict: true\n¦»line_length: 120\n"),
            (
                "analysis_options.yaml",
                "analyzer:\n«  exclude:\n    - lib/**\n»  language:\n    strict-casts: true\n",
            ),
        ],
    );
    expect_of_changes(
        "tests-deselected",
        PROJECT,
        &[
            (
                "mix.exs",
                "def project do\n  [app: :shop, «test_paths: [\"test/none\"], »version: \"1\"]\nend\n",
            ),
            ("package.json", "{\"scripts\": {\"test\": \"vitest run« --changed»\"}}"),
            ("tests/conftest.py", "collect_ignore = ['test_shop.py']\n"),
        ],
    );
    expect_of_changes(
        "",
        PROJECT,
        &[
            (
                ".cargo/config.toml",
                "[target.thumbv7em-none-eabihf]\nrunner = \"probe-rs run --chip STM32\"\n",
            ),
            (".npmrc", "script-shell=/bin/bash\n"),
            (
                "pom.xml",
                "<project><plugin><artifactId>spotless-maven-plugin</artifactId><excludes>«<exclude>src/test/java/TaxTest.java</exclude>»</excludes></plugin></project>",
            ),
            ("Makefile", "«SHELL := /bin/bash\nMAKEFLAGS += --no-builtin-rules\n»test:\n\tpytest\n"),
            ("phpstan.neon", "parameters:\n    level: «8¦max»\n"),
            ("psalm.xml", "<psalm errorLevel=\"«4¦2»\"></psalm>\n"),
            (".golangci.yml", "linters:\n«  disable-all: true\n»  enable: [errcheck, govet]\n"),
            ("pytest.ini", "[pytest]\naddopts = -q« --no-cov»\n"),
            ("Makefile", "test:\n\tpytest --cov --cov-fail-under=90\n«quick:\n\tpytest --no-cov\n»"),
            ("pyrightconfig.json", "{\"typeCheckingMode\": \"«basic¦strict»\"}"),
        ],
    );
}
