use rh_guard::Event;

use crate::{assert_all, assert_leaves, effects};

const LINES: &str = "a1\nb2\nc3\nd4\n";

#[test]
fn sed() {
    assert_leaves(
        LINES,
        &[
            ("sed -i s/b/X/ f", "a1 X2 c3 d4"),
            ("sed -i '' -e 2d -e '$d' f", "a1 c3"),
            (r"sed -i.bak 's/\([a-z]\)\([0-9]\)/\2\1&/' f", "1aa1 2bb2 3cc3 4dd4"),
            (r"sed -Ei 's/(a|d)[[:digit:]]+$/<\1>/' f", "<a> b2 c3 <d>"),
            ("sed -i '/b/,/c/d' f", "a1 d4"),
            ("sed -i '/b/,+1!d' f", "b2 c3"),
            ("sed -i '0,/[0-9]/s//N/' f", "aN b2 c3 d4"),
            ("sed -i '/b/i new' f", "a1 new b2 c3 d4"),
            ("sed -i '/b/a\\\nx\\\ny' f", "a1 b2 x y c3 d4"),
            ("sed -i '2,3c X' f", "a1 X d4"),
            ("sed -i '/a/{n;s/./Z/2;}' f", "a1 bZ c3 d4"),
            (r"sed -i ':a;N;$!ba;s/\n/,/g' f", "a1,b2,c3,d4"),
            ("sed -ni '1!G;h;$p' f", "d4 c3 b2 a1"),
            ("sed -i 'y/ab/AB/;2q' f", "A1 B2"),
            (r"sed -zi 's/1\nb/-/' f", "a-2 c3 d4"),
            ("sed -i 's|B|/|I;1~2d' f", "/2 d4"),
            ("echo 3d > s; sed -i -f s f", "a1 b2 d4"),
            ("echo in > g; sed -i '1r g' f", "a1 in b2 c3 d4"),
            ("sed -n 2,3p f > g && mv g f", "b2 c3"),
            (r"sed -i 's/\(.\)\1//' f", "…"),
        ],
    );
}

#[test]
fn yq() {
    assert_leaves(
        "a:\n- b: 1\n  c: 2\nd: 3\n",
        &[
            ("yq -i '.d = 4' f", "a: - b: 1   c: 2 d: 4"),
            ("yq -i '.a[0].e = true' f", "a: - b: 1   c: 2   e: true d: 3"),
            ("yq -i 'del(.a[0].c) | .e.f = 1' f", "a: - b: 1 d: 3 e:   f: 1"),
            ("yq -i '.a[].b = 0' f", "…"),
        ],
    );
}

#[test]
fn one_liners() {
    assert_leaves(
        LINES,
        &[
            (r"perl -pi -e 's/(\w)(\d)/$2$1/' f", "1a 2b 3c 4d"),
            (r"perl -0777 -i -pe 's/b.*?(?=d)//s' f", "a1 d4"),
            (r"perl -0pi -e 's{a\K1\n}{-}' f", "a-b2 c3 d4"),
            ("perl -ni -e 'print unless /b/ .. /c/' f", "a1 d4"),
            (r#"perl -pi -e 'print "X\n" if $. == 2; $_ = "" if /d/' f"#, "a1 X b2 c3"),
            (r#"ruby -pi -e 'gsub(/[ab]/, "_")' f"#, "_1 _2 c3 d4"),
            ("awk '!/b/' f > g; mv g f", "a1 c3 d4"),
            ("awk -i inplace 'NR < 2 || NR > 3' f", "a1 d4"),
            ("awk -i inplace '/b/ {skip=1; next} /d/ {skip=0} !skip' f", "a1 d4"),
            (
                r#"awk -i inplace '{ if (NR == 1) sub(/a/, "[&]"); else print "-" } 1' f"#,
                "[a]1 - b2 - c3 - d4",
            ),
            (r#"awk -F2 -v p=x '/b/ {print p $1}' f > g; cp g f"#, "xb"),
            (r"sd '(\d)' '<$1>' f", "a<1> b<2> c<3> d<4>"),
            ("grep -v -e b -e 'd[0-9]' f > g; mv g f", "a1 c3"),
            (r"printf '/b/d\n1a\nX\n.\n,s/c/C/\nw\nq\n' | ed -s f", "a1 X C3 d4"),
            ("vim -es -c 'g/[bc]/d' -c '%s/d/D/g' -c wq f", "a1 D4"),
            ("ex -sc '2d|x' f", "a1 c3 d4"),
        ],
    );
}

#[test]
fn effects_beyond_the_text() {
    assert_all(
        [
            ("sed -n '1,80p' f", "run sed -n 1,80p f; read f"),
            ("sed -n 'w out' f", "run sed -n w out f; read f; create out"),
            ("sed '1e rm x' f", "run sed 1e rm x f; read f; run rm x; delete x"),
            (r#"awk 'NR == 1 { system("rm " $1) }' f"#, "read f; run rm a1; delete a1"),
            (r#"awk 'BEGIN { system("rm x") }'"#, "run rm x; delete x"),
            (r#"awk '{ print "rm -rf /" }' f"#, "read f"),
            ("vim f", "run vim f; read f"),
        ]
        .map(|(command, expected)| {
            (command.into(), effects(Event::shell(command), &[("f", LINES)]), expected.into())
        }),
    );
}
