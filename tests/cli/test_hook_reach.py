"""What reaches the hooks of a model in Lox, and what they can see and answer."""

from model_support import BASES, ModelTest

TRY = "fun show(body) { var fault = attempt(fun () { print body(); }); if (fault) print fault; }\n"


def telling(facts: str, kind: str = "call") -> str:
    """A model under which the member `tell` gives these facts of the question, as text."""
    return f"""fun lookup(ask) {{
      if (ask.name != "tell" or ask.kind != "{kind}") return nil;
      var text = str([{facts}]); return fun (arguments) {{ return text; }}; }}"""


class Calls(ModelTest):
    def test_an_object_is_called(self) -> None:
        model = 'fun call(ask) { if (ask.receiver.name == nil) return ask.find("run") or false; }'
        self.check_all(model, TRY + """class A { init(n) { this.n = n; } run(m) { return this.n + m; } }
            class B {} var all = [A(1), A(2), B(), 5];
            for (var each in all) show(fun () { return each(10); });
            print map([1, 2], A(5)); var o = B(); o.f = A(3); print o.f(4);""",
                       "11", "12", *["Can only call functions and classes."] * 2, "[6, 7]", "7")

    def test_a_class_is_called(self) -> None:
        model = 'fun call(ask) { return ask.find("make"); }'
        self.check_all(model, """class A { static make(n) { return n + 1; } } class B < A {} class C {}
            print [A(1), B(2), C()];""", "[2, 3, C instance]")

    def test_a_marked_function_is_called_in_any_way(self) -> None:
        model = """modifier("twice"); fun call(ask) {
          var f = ask.member;
          if (f != nil) return fun (arguments) { return 2 * apply(f, arguments); }; }"""
        self.check_all(model, """twice fun f(n) { return n; }
            class A { twice m(n: Number) { return n; } twice get g() { return 4; } twice +(n) { return n; }
                      twice static s() { return 6; } }
            fun outer(k) { twice fun inner() { return k; } return inner(); }
            var a = A();
            print [f(1), map([2], f), a.m(3), a.g, a + 5, A.s(), outer(7), outer(8)];""",
                       "[2, [4], 6, 8, 10, 12, 14, 16]")

    def test_a_helper_with_a_common_name_is_no_hook(self) -> None:
        self.check("fun call(a, b) { return a; } fun lookup(ask) { return call(nil, 1); }",
                   "class A {} print A();", "A instance")

    def test_marked_methods_stand_side_by_side(self) -> None:
        model = """modifier("before"); fun choose(ask, methods) {
          var first = filter(methods, fun (m) { return m.is("before"); });
          var rest = filter(methods, fun (m) { return !m.is("before"); });
          if (len(first) > 0) return fun (all) { apply(first[0], all); return apply(rest[0], all); }; }"""
        program = """class A { m() { return 1; } before m() { print "first"; } } print A().m();"""
        for base in [*BASES, "java", "python", "javascript"]:
            with self.subTest(base):
                self.check(model, program, "first", "1", base=base)


class Members(ModelTest):
    def test_a_class_heads_its_order_and_has_its_static_members(self) -> None:
        self.check_all(telling('ask.order(), ask.find("s") != nil'),
                       "class A { static s() {} } class B < A {} print B.tell();",
                       "[[<class B>, <class A>], true]")
        self.check(telling('ask.find("m"), ask.argument(0).find("s")'),
                   "class A { m() {} } class C { static s() {} } print A.tell(C);",
                   "[nil, <method s of class C>]")

    def test_a_field_has_the_modifiers_and_type_of_its_variable(self) -> None:
        model = 'modifier("weak");' + telling(
            'ask.find("x").modifiers, ask.find("x").type, ask.find("y").type')
        self.check_all(model, """class A { weak var x: String = ""; var y = 1; } class B < A {}
            print B().tell();""", '[["weak"], <class String>, nil]')

    def test_this_in_a_class_body_is_annotated_under_multimethods(self) -> None:
        model = telling('ask.find("m").parameters()')
        program = "class A { m(n: A) {} } print A().tell();"
        self.check(model, program, "[[<class A>, <class A>]]", base="multimethods")
        self.check(model, program, "[[nil, <class A>]]")

    def test_declare(self) -> None:
        model = """modifier("once"); modifier("never"); modifier("each"); fun declare(ask) {
          if (ask.member.is("never")) return false;
          if (ask.member.is("once")) return "class";
          if (ask.member.is("each")) return "instance"; }"""
        program = """fun say(text) { print text; return text; }
            class A { once var a = say("a"); never var b = say("b"); each var c = say("c"); init() {} }
            class B < A { init() { super.init(); } }
            print "declared"; print fields(B()); B();"""
        for base in [*BASES, "python", "javascript", "java"]:
            with self.subTest(base):
                self.check(model, program, "a", "declared", "c", '["c"]', "c", base=base)

    def test_define_sees_the_member(self) -> None:
        model = """modifier("banned");
            fun define(ask) { if (ask.member != nil and ask.member.is("banned")) error("No " + ask.name); }"""
        self.check_all(model, TRY + """show(fun () { class A { banned m() {} } });
            show(fun () { class B { banned var x = 1; } B(); });
            show(fun () { return object { y: 1 }.y; });""",
                       "No m", "No x", "1")

    def test_define_may_run_code(self) -> None:
        model = """fun define(ask) { var name = ask.name;
          if (ask.kind == "field") return fun (all) { setField(all[0], name, [all[1]]); }; }"""
        self.check_all(model, "class A { var x = 1; } print [A().x, object { y: 2 }.y];", "[[1], [2]]")

    def test_inherit(self) -> None:
        model = """fun inherit(ask) { if (ask.count == 2) return [ask.argument(1), ask.argument(0)]; }"""
        self.check_all(model, """class A { m() { return "A"; } } class B { m() { return "B"; } }
            class C < A, B { n() { return super.m(); } }
            fun pair(one, other) { return object(one, other) {}.m(); }
            print [C().m(), C().n(), pair(A, B), pair(B, A)];""", '["B", "B", "B", "A"]')
        for wrong in ("1", "[1]", "[nil]", 'fun (a) {}', "ask"):
            self.assert_refused(self.run_under(f"fun inherit(ask) {{ return {wrong}; }}", "class A {}"),
                                70, "The hook inherit() must return a list")


class Context(ModelTest):
    def test_places(self) -> None:
        self.write("class Lib { go(o) { return o.tell(); } }", "lib.lox")
        model = telling("ask.file, ask.className, ask.functionName, ask.isOnThis, ask.enclosingClass()")
        self.check_all(model, """import "lib.lox";
            class A { m() { return (fun () { return this.tell(); })(); } }
            print A().m(); print A().tell(); print Lib().go(A());""",
                       '[nil, "A", "m", true, <class A>]', "[nil, nil, nil, false, nil]",
                       '["lib.lox", "Lib", "go", false, <class Lib>]')

    def test_a_scope_encloses(self) -> None:
        model = telling('ask.find("m").scope.encloses(ask.scope), ask.find("m").line, ask.line')
        self.check_all(model, "class A { m() { return this.tell(); } }\nprint A().m(); print A().tell();",
                       "[true, 1, 1]", "[false, 1, 2]")

    def test_the_caller_may_be_a_method_of_a_generic_function(self) -> None:
        self.check(telling("ask.caller().parameters()"),
                   "class A {} fun f(this: A) { return this.tell(); } print f(A());", "[[<class A>]]",
                   base="multimethods")

    def test_declared_types(self) -> None:
        self.check_all(telling("ask.declaredReceiver(), ask.declaredType(0), ask.declaredType(1)"),
                       """class A {} class B < A {}
            fun f(a: A, b: B, c) { return a.tell(b, c); } print f(B(), B(), B());""",
                       "[<class A>, <class B>, nil]")

    def test_a_global_is_followed(self) -> None:
        model = "fun missing(ask) { return ask.global(ask.name); }"
        self.check(model, TRY + """fun get() { return "x".g; } show(get);
            var g = 1; show(get); g = 2; show(get);""",
                   "Only instances have properties.", "1", "2")


class Answers(ModelTest):
    def test_calling_a_slot_on_what_a_field_holds(self) -> None:
        model = """fun missing(ask) {
          var inner = ask.find("inner"); return calling(inner.type.find(ask.name), inner); }
          fun write(ask) { if (ask.name == "put") return missing(ask); }"""
        program = """class Cell { init(n) { this.n = n; } get() { return this.n; } put(n) { this.n = n; }
                                  +(m) { return this.n + m; } }
            class Box { var inner: Cell; init(n) { this.inner = Cell(n); } }
            var total = 0;
            for (var i = 0; i < 1000; i += 1) {
              var box = Box(i); box.put = box.get + 1; total += box.get() + (box + 1); }
            print total;"""
        self.check_all(model, program, "1002000")
        for base in BASES:
            self.assert_kept(model, program, base)

    def test_what_a_function_captures_of_the_operands_is_kept(self) -> None:
        model = """fun missing(ask) { var self = ask.receiver; var field = ask.find("n");
          var x = ask.argument(0);
          return fun (arguments) { return self.n + field + x; }; }"""
        program = """class A { init(n) { this.n = n; } }
            var total = 0; for (var i = 0; i < 1000; i += 1) total += A(i).other(1); print total;"""
        self.check_all(model, program, "1000000")
        self.assert_kept(model, program)

    def test_an_object_in_a_field_of_a_prototype_is_kept(self) -> None:
        model = """fun missing(ask) { return ask.find("helper").value().find(ask.name); }"""
        program = """var helper = object { n: 1 }; var parent = object { helper: helper };
            var child = object(parent) {}; var total = 0;
            for (var i = 0; i < 1000; i += 1) {
              if (i == 500) helper.n = 2;
              if (i == 990) parent.helper = object { n: 100 };
              total += child.n; }
            print total;"""
        self.check(model, program, "2480", base="prototypes")
        self.assert_kept(model, program, "prototypes")

    def test_a_slot_that_holds_no_object_may_change(self) -> None:
        model = """fun lookup(ask) { var slot = ask.find(ask.name);
          if (ask.kind == "read" and slot.holds("object")) return fun (all) { return 1000; }; }"""
        program = """class C { static var n = 0; } var total = 0;
            for (var i = 0; i < 1000; i += 1) { C.n = i == 998 ? object {} : 1; total += C.n; }
            print total;"""
        self.check_all(model, program, "1999")
        self.assert_kept(model, program)

    def test_bind_this_and_a_script_s_own_modifier(self) -> None:
        model = """modifier("own"); export("make", fun () { return object { own m() { return this.n; } }; });
          export("on", fun (f, receiver) { return bindThis(f, receiver)(); });
          fun lookup(ask) { if (ask.name == "m" and !ask.find("m").is("own")) error("Not marked."); }"""
        self.check(model, "print [on(make().m, object { n: 1 }), on(fun () { return 2; }, nil)];", "[1, 2]",
                   base="prototypes")

    def test_the_tools_say_why_an_answer_is_not_kept(self) -> None:
        model = "fun lookup(ask) { if (ask.count == 1) ask.argument(0).value(); }"
        program = "class A { m(n) {} } for (var i = 0; i < 3; i += 1) A().m(i);"
        why = "as it rests on the value of the receiver or an argument"
        self.assertIn(f"is not kept, {why}.", self.run_under(model, program, "--stats").err)
        self.assertIn(f"lookup() is asked each time, {why}",
                      " ".join(self.paralox("trace", "program.lox", "--as", "./m.lox").out.split()))

    def test_send_asks_the_whole_model(self) -> None:
        model = """fun missing(ask) { var name = ask.name; var kind = ask.kind;
          return fun (all) {
            if (kind == "read") return getMember(all[0].next, name);
            return send(all[0].next, name, slice(all, 1, len(all))); }; }
          fun write(ask) { var name = ask.name;
            if (name != "next" and ask.find("next"))
              return fun (all) { setMember(all[0].next, name, all[1]); }; }"""
        self.check_all(model, """class End { add(n) { return this.x + n; } }
            var end = End(); var far = object { next: object { next: end } };
            print far.x = 1; print [far.x, end.x, far.add(2)];""", "1", "[1, 1, 3]")

    def test_ask_stays_in_the_hook(self) -> None:
        result = self.run_under("fun missing(ask) { return fun (all) { return ask.name; }; }", "nil.x;")
        self.assert_refused(result, 70, "m.lox:2", "uses 'ask', which exists only while a hook runs")

    def test_send_takes_a_sign_for_its_operator(self) -> None:
        program = """class V { +(o) { return "left"; } right >(o) { return "right"; } }
            var xs = [5]; operate(xs, "[]=", [0, 6]);
            print [operate(V(), "+", [1]), operate(1, ">", [V()]),
                   operate(2, ">=", [3]), operate(xs, "[]", [0])];
            print [(2).minus, "a".plus];"""
        self.check_all("""export("operate", fun (left, sign, rest) { return send(left, sign, rest); });
            fun missing(ask) { var sign = ask.name == "plus" ? "+" : "-";
              return fun (all) { return send(all[0], sign, all); }; }""",
                       program, '["left", "right", false, 6]', '[0, "aa"]')

    def test_a_wrong_count_leaves_out_this(self) -> None:
        model = """fun lookup(ask) { var method = ask.find(ask.name);
          if (method != nil) return fun (all) { return [apply(method, all)]; }; }"""
        self.check(model, "class A { m(x) {} } print attempt(fun () { A().m(); });",
                   "Expected 1 arguments but got 0.")

    def test_find_means_the_private_method_of_the_class_around(self) -> None:
        self.check_all("fun lookup(ask) { return ask.find(ask.name); }",
                       """class Door { private code() { return 1; } hint() { return this.code(); } }
                          class Gate < Door { code() { return 2; } }
                          print [Gate().hint(), Gate().code()];""", "[1, 2]")

    def test_the_holder_of_a_marked_function(self) -> None:
        model = """modifier("marked"); fun call(ask) { if (ask.member == nil) return nil;
          var text = str(ask.member.holder); return fun (all) { return text; }; }"""
        self.check_all(model, """class A { marked m() {} } class B < A {}
            print [B().m(), object { marked n() {} }.n()];""",
                       '["<class A>", "<object>"]')

    def test_a_field_with_the_name_of_the_caller(self) -> None:
        self.assert_kept("fun write(ask) { ask.caller(); }", """class C { var x = 0; x() { this.s = 1; } }
            var c = C(); for (var i = 0; i < 1000; i += 1) c.x();""", "classes,calls=method-first")

    def test_modifiers_of_a_class(self) -> None:
        model = """modifier("abstract"); modifier("lone");
          fun inherit(ask) { if (ask.is("lone")) return []; }
          fun call(ask) { if (ask.receiver.is("abstract")) error(str(ask.receiver.modifiers)); }"""
        self.check_all(model, TRY + """lone abstract class A { m() {} } class B < A {} lone class C < A {}
            show(A); show(fun () { return [isa(B(), A), isa(C(), A)]; });""",
                       '["lone", "abstract"]', "[true, false]")
        self.assert_refused(self.run_under(model, "lonely class A {}"), 65, "Unknown modifier 'lonely'")

    def test_methods_in_a_read_or_a_write(self) -> None:
        self.check_all("""fun write(ask) { ask.methods(ask.name); }
                          fun lookup(ask) { ask.applicable(ask.name); }""",
                       "class A {} fun f(a) { a.x = 1; return a.x; } print [f(A()), f(A())];", "[1, 1]")

    def test_apply_never_sets_off_call(self) -> None:
        model = """modifier("logged"); fun call(ask) { if (ask.member != nil) error("Asked."); }
          fun lookup(ask) { var m = ask.find(ask.name);
            if (m) return fun (all) { return apply(m, all); }; }"""
        self.check(model, "class A { logged m() { return 1; } } print A().m();", "1")

    def test_a_construction_s_function_may_capture_the_object_however_often_it_is_asked(self) -> None:
        model = """fun construct(ask) { var made = ask.receiver; var n = ask.argument(0).value();
          return fun (all) { setField(made, "n", n); return made; }; }"""
        self.check(model, "class A {} print [A(1).n, A(2).n];", "[1, 2]")

    def test_rivals(self) -> None:
        self.check_all(telling('map(ask.rivals("m"), fun (slot) { return slot.holder.name; })'),
                       """class A { m() {} } class B < A { m() {} } class C < A {} class D < A { m() {} }
                          class E < C, B {} class F < B, D {} class G < F {} class H < F { m() {} }
                          for (var each in [B, E, G, H]) print each().tell();""",
                       '[["B"]]', '[["B"]]', '[["B", "D"]]', '[["H"]]')

    def test_an_object_that_is_turned_on_is_the_receiver_from_the_first(self) -> None:
        model = """switch("focus"); export("on", fun (value, body) { return turnOn("focus", value, body); });
          fun lookup(ask) {
            if (indexOf(ask.switch("focus"), ask.receiver) != nil) return ask.find("near"); }"""
        self.check(model, """class A { who() { return "far"; } near() { return "near"; } } var a = A();
            on(a, fun () { for (var each in [a, a, A()]) print each.who(); });""", "near", "near", "far")

    def test_a_switch_keeps_no_dead_value(self) -> None:
        model = 'switch("s"); export("on", fun (value, body) { return turnOn("s", value, body); });'
        program = "for (var i = 0; i < 2000; i += 1) on(filled(10000, 0), fun () {}); print 1;"
        self.assertEqual(self.run_under(model, program, "--max-memory", "32MiB").out, "1\n")

    def test_switches_in_a_hot_loop(self) -> None:
        model = """switch("s"); export("on", fun (value, body) { return turnOn("s", value, body); });
          export("off", fun (value, body) { return turnOff("s", value, body); });
          fun missing(ask) { var n = 0; for (var each in ask.switch("s")) n = 10 * n + each;
            return fun (all) { return n; }; }"""
        program = """fun now() { return nil.digits; } fun fail() { error("out"); }
            fun deep(n) { return n == 0 ? now() : on(1, fun () { return deep(n - 1); }); }
            fun inner() { attempt(fun () { on(3, fail); }); return off(1, now) + on(2, now); }
            var total = 0; var kept = [];
            for (var i = 0; i < 100000; i += 1) {
              total += on(1, inner) + on(i % 2 + 4, now) + now();
              if (i % 50 == 0) kept = filled(1000, i);
            }
            print [total, deep(5000)];"""
        for option in ("--native=on", "--native=off", "--native=eager"):
            self.assertEqual(self.run_under(model, program, option).out, "[2550000, 1]\n", option)
