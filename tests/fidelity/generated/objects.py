"""Writes a program about classes and objects."""

import re

from features import Dice
from hierarchy import COMPARISONS, FIELDS, Hierarchy, Member, Owner
from tree import Node, Program, block, traced
from uses import Place, Uses, Value


class ObjectProgram:
    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.hierarchy = Hierarchy(dice)
        self.uses = Uses(dice, self.hierarchy)

    def write(self) -> Program:
        dice, owners = self.dice, self.hierarchy.owners
        declarations = [self.declaration(owner, owner.members) for owner in owners]
        if dice.has("functions"):
            self.uses.functions = self.hierarchy.overloads(Member("r", "method"))
            for function in self.uses.functions:
                function.name = dice.choice(["m", "f"]) if dice.has("name-clashes") else "f"
            declarations += [self.function(each) for each in self.uses.functions]
        place = Place([])
        script: Program = []
        for owner in [*reversed(owners), *dice.sample(owners, 1)][:dice.randint(2, 5)]:
            script += self.new_object(owner, place)
        for _ in range(dice.randint(6, 14)):
            script.append(self.later_declaration(place) or self.uses.statement(place))
        say = Node("fun say(text) { print text; return text; }", is_needed=True)
        same = [Node("fun same(it) { return it; }")] * dice.has("method-values")
        return [say, *same, *(script + declarations if dice.has("classes-last") else declarations + script)]

    def new_object(self, owner: Owner, place: Place) -> Program:
        """It may get a declared type: from its variable, or from the result of a function."""
        dice = self.dice
        name = f"o{len(place.objects)}"
        made = self.uses.construction(owner, place)
        declared = dice.choice(owner.lineage()) if dice.has("annotations", 0.75) else None
        if place.objects and dice.chance(0.1):
            made, owner, declared = place.objects[0].text, place.objects[0].owner, None
        place.objects.append(Value(name, declared if declared and dice.chance(0.8) else owner))
        if len(place.objects) > 1 and dice.has("casts", 0.4):
            place.objects[-1] = Value(name, owner)
            return [Node(f"var {name}: {owner.name} = {dice.choice(place.objects[:-1]).text};")]
        if not declared or declared.is_literal:
            return [Node(f"var {name} = {made};")]
        if dice.chance(0.8):
            return [Node(f"var {name}: {declared.name} = {made};")]
        maker = Node(f"fun as{name}(it: {declared.name}): {declared.name} {{ return it; }}")
        return [maker, Node(f"var {name} = as{name}({made});")]

    def later_declaration(self, place: Place) -> Node | None:
        dice = self.dice
        owner = dice.choice(self.hierarchy.owners)
        if dice.has("reopening", 0.2) and not owner.is_literal:
            added = self.hierarchy.draw_members(owner)
            owner.members = owner.members + added
            return self.declaration(owner, added, lists_parents=dice.chance(0.6))
        if self.uses.functions and dice.chance(0.1):
            function = dice.choice(self.hierarchy.overloads(Member("r", "method")))
            function.name = self.uses.functions[0].name
            local = [self.function(function), Node(self.uses.function_call(place))]
            return block("", local) if dice.has("blocks") else local[0]
        return None

    def declaration(self, owner: Owner, members: list[Member], lists_parents: bool = True) -> Node:
        parents = ", ".join(each.name for each in owner.parents if lists_parents)
        body = [self.member(owner, each) for each in members if each.kind != "assigned" or owner.is_literal]
        if owner.is_literal:
            return block(f"var {owner.name} = object" + f"({parents})" * bool(parents), body, "};")
        for node in body:
            # All of a class's variables are set, or none is. So one that prints speaks for the others.
            if node.head.startswith(("var", "private var")):
                node.tag = f"{owner.name}.vars"
        if any(node.tag.endswith(".vars") and "this" in node.head for node in body):
            body.insert(0, Node(f'var first{owner.name} = say("{owner.name}.vars");', is_needed=True))
        else:
            for node in body:
                node.tag = node.tag if node.tail else ""
        return block(f"class {owner.name}" + f" < {parents}" * bool(parents), body)

    def place_in(self, owner: Owner | None, member: Member) -> Place:
        by_name = {each.name: each for each in self.hierarchy.owners}
        parameters = list(zip("abc", member.parameters))
        objects = [Value(name, by_name[kind]) for name, kind in parameters if kind in by_name]
        if owner and (not member.is_static or self.dice.has("this-in-statics")):
            objects += [Value("this", owner, member.is_static)] * 2
        strings = [name for name, kind in parameters if kind == "String" or not self.dice.has("overloads")]
        return Place(objects, owner or self.hierarchy.owners[0], member, strings)

    def member(self, owner: Owner, member: Member) -> Node:
        dice = self.dice
        place = self.place_in(owner, member)
        if member.kind in ("var", "assigned"):
            return self.variable(owner, member, place)
        if member.name == "twin":
            head = " ".join([*member.modifiers, "twin()" + f": {member.result}" * bool(member.result)])
            return traced(head, dice.word(f"{owner.name}.twin"), [], "this")
        body = [self.uses.statement(place) for _ in range(dice.choice([0, 0, 1, 1, 2]))]
        if member.kind == "init":
            return self.initializer(owner, member, place, body)
        body += [Node(f"print {name};") for name in place.strings if dice.chance(0.3)]
        if owner.parents and member.kind in ("method", "get") and dice.has("super", 0.7):
            body.insert(dice.randint(0, len(body)), self.uses.super_use(place))
        if member.kind == "operator" and dice.chance(0.5):
            body.append(Node("print this;"))
        result = dice.choice(["true", "false"]) if member.name in COMPARISONS else dice.string()
        words = member.modifiers + [member.kind] * (member.kind in ("get", "set"))
        return traced(" ".join([*words, self.heading(member)]), dice.word(f"{owner.name}.{member.name}"),
                      body,
                      "" if member.kind == "set" or member.name == "[]=" else result,
                      "}," if owner.is_literal else "}")

    def function(self, member: Member) -> Node:
        place = self.place_in(None, member)
        body = [self.uses.statement(place)] if place.objects and self.dice.chance(0.5) else []
        return traced(f"fun {self.heading(member)}", self.dice.word(member.name), body, self.dice.string())

    @staticmethod
    def heading(member: Member) -> str:
        parameters = (f"{name}: {kind}" if kind else name for name, kind in zip("abc", member.parameters))
        return f"{member.name}({', '.join(parameters)})"

    def variable(self, owner: Owner, member: Member, place: Place) -> Node:
        dice = self.dice
        kind = FIELDS.get(member.name, "String")
        if owner.is_literal:
            return Node(f"{member.name}: {self.uses.field_value(member.name, Place([]))},")
        value = self.uses.field_value(member.name, place if dice.has("this-in-variables") else Place([]))
        if member.name != "x" and value.startswith("say") and not dice.has("ordered-variables"):
            value = dice.string()
        if kind == "String" and place.objects and dice.has("this-in-variables", 0.6):
            used = self.uses.member_of(place.objects[-1], place)
            if used.name != member.name or dice.has("self-reads"):
                arguments = f"({self.uses.arguments(used.parameters, place)})"
                value = f"this.{used.name}" + arguments * (used.kind == "method")
        if member.is_static and not dice.has("computed-statics") and re.search(r"this|say", value):
            value = {"String": dice.string(), "Number": "1", "List": "[]"}.get(kind, "nil")
        annotation = f": {kind}" if kind != "List" and dice.has("annotations", 0.6) else ""
        definition = f" = {value}" if dice.chance(0.85) else ""
        return Node(" ".join([*member.modifiers, f"var {member.name}{annotation}{definition};"]))

    def initializer(self, owner: Owner, member: Member, place: Place, body: list[Node]) -> Node:
        dice = self.dice
        for each in owner.members:
            if each.kind == "assigned" or (each.kind == "var" and not each.is_static and dice.chance(0.3)):
                assignment = Node(f"this.{each.name} = {self.uses.field_value(each.name, place)};")
                body.insert(dice.randint(0, len(body)), assignment)
        node = traced(" ".join([*member.modifiers, self.heading(member)]), dice.word(f"{owner.name}.init"),
                      body)
        if dice.chance(0.7 if owner.parents else 0.05):
            inherited = [each for each in owner.inherited() if each.kind == "init"]
            outside = Place([each for each in place.objects if each.text != "this"], strings=place.strings)
            arguments = self.uses.arguments(dice.choice(inherited[:2]).parameters if inherited else [],
                                            outside)
            node.body.insert(dice.randint(0, len(node.body)) if dice.has("late-super-init") else 0,
                             Node(f"super.init({arguments});"))
        return node
