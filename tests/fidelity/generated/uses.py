"""Writes statements that use objects. It knows no language's rules, only what is declared where, so some of
its statements fail. That is tested too."""

from dataclasses import dataclass, field

from features import Dice
from hierarchy import FIELDS, METHODS, Hierarchy, Member, Owner
from tree import Node

# Code uses only the members that come later here than its own, so it seldom recurses.
CALL_ORDER = (*METHODS, "g", *FIELDS)


@dataclass(frozen=True)
class Value:
    text: str
    owner: Owner
    is_class: bool = False


@dataclass
class Place:
    """Where a statement stands."""

    objects: list[Value]
    owner: Owner | None = None
    member: Member | None = None
    strings: list[str] = field(default_factory=list)


class Uses:
    def __init__(self, dice: Dice, hierarchy: Hierarchy) -> None:
        self.dice = dice
        self.hierarchy = hierarchy
        self.functions: list[Member] = []

    def statement(self, place: Place) -> Node:
        dice = self.dice
        is_top = place.owner is None
        write = dice.weighted([
            (10, self.member_use),
            (3 * dice.has("operators") * is_top, self.operation),
            (4 * bool(self.functions) * is_top, self.function_call),
            (3 * dice.has("method-values"), self.method_value),
            (2 * dice.has("patches") * is_top, self.patch),
            (2 * dice.has("class-assignment") * is_top, self.class_assignment),
            (dice.has("literals") * dice.has("set-parents") * is_top, self.new_parent),
            (dice.has("isa"), self.type_test),
        ])
        return Node(write(place))

    def construction(self, owner: Owner, place: Place) -> str:
        if owner.is_literal:
            return f"object({owner.name}) {{}}" if self.dice.chance(0.6) else owner.name
        inits = [each for each in owner.all_members() if each.kind == "init"]
        own = [each for each in inits if each in owner.members] or inits
        return f"{owner.name}({self.arguments(self.dice.choice(own).parameters if own else [], place)})"

    def receiver(self, place: Place) -> Value:
        dice = self.dice
        owner = dice.choice(place.owner.lineage() if place.owner and dice.chance(0.8)
                            else self.hierarchy.owners)
        if not place.objects or (dice.has("statics", 0.35) or dice.has("missing", 0.05)):
            return Value(owner.name, owner, is_class=not owner.is_literal)
        if place.owner is None and not owner.is_literal and dice.chance(0.1):
            return Value(self.construction(owner, place), owner)
        value = self.maybe_twin(dice.choice(place.objects))
        if dice.has("links", 0.25):
            return Value(f"{value.text}.link", self.hierarchy.owners[0])
        return value

    def maybe_twin(self, value: Value) -> Value:
        """The same object, with the declared type that a method's result gives it."""
        has_twin = not value.is_class and any(each.name == "twin" for each in value.owner.all_members())
        return Value(f"{value.text}.twin()", value.owner) if has_twin and self.dice.chance(0.4) else value

    def member_of(self, receiver: Value, place: Place, kinds: tuple[str, ...] = ()) -> Member:
        dice = self.dice
        current = place.member.name if place.member and place.member.kind != "var" else ""
        allowed = CALL_ORDER[CALL_ORDER.index(current) + 1:] if current in CALL_ORDER else CALL_ORDER
        if place.member and not dice.has("self-calls"):
            allowed = tuple(name for name in allowed if name in FIELDS)
        owner = dice.choice(self.hierarchy.owners) if dice.has("missing", 0.3) else receiver.owner
        members = [each for each in owner.all_members() if each.name in allowed
                   and (not kinds or each.kind in kinds)]
        fitting = [each for each in members if each.is_static == receiver.is_class]
        members = fitting if fitting and dice.chance(0.75) else members
        return dice.choice(members) if members else Member(self.hierarchy.fields[0], "assigned")

    def member_use(self, place: Place) -> str:
        dice = self.dice
        receiver = self.receiver(place)
        member = self.member_of(receiver, place)
        target = f"{receiver.text}.{member.name}"
        if (member.kind == "method") != (dice.has("name-clashes", 0.15) or dice.has("missing", 0.05)):
            return f"print {target}({self.arguments(member.parameters, place)});"
        if dice.chance(0.6):
            return f"print {target};"
        if member.name == "items" and dice.chance(0.8):
            return f"push({target}, {dice.string()});"
        if member.name == "count" and dice.chance(0.6):
            return f"{target} += 1;"
        if member.name != "count" and dice.has("nil-values", 0.5):
            return f"{target} = nil;"
        return f"{target} = {self.field_value(member.name, place)};"

    def field_value(self, name: str, place: Place) -> str:
        kind = FIELDS.get(name, "String")
        return f"[{self.dice.string()}]" if kind == "List" else self.value(kind, place)

    def value(self, kind: str, place: Place) -> str:
        dice = self.dice
        if kind == "Number":
            return str(dice.randint(1, 9))
        if kind in ("String", ""):
            if place.strings and dice.chance(0.4):
                return dice.choice(place.strings)
            return f"say({dice.string()})" if dice.has("effects", 0.5) else dice.string()
        fitting = [each for each in place.objects
                   if not each.is_class and kind in (owner.name for owner in each.owner.lineage())]
        is_nil = not fitting or dice.chance(0.05) or dice.has("nil-arguments", 0.25)
        return "nil" if is_nil else self.maybe_twin(dice.choice(fitting)).text

    def arguments(self, parameters: list[str], place: Place) -> str:
        dice = self.dice
        kinds = [kind or self.hierarchy.annotation() if dice.has("overloads") else kind
                 for kind in parameters]
        if dice.has("wrong-arity", 0.25):
            kinds = kinds[1:] if dice.chance(0.5) else [*kinds, ""]
        return ", ".join(self.value(kind, place) for kind in kinds)

    def super_use(self, place: Place) -> Node:
        assert place.owner and place.member
        member = place.member
        if self.dice.chance(0.25):
            member = self.member_of(Value("super", self.dice.choice(place.owner.parents)), place)
        if member.kind != "method" or self.dice.has("method-values", 0.1):
            return Node(f"print super.{member.name};")
        if member is place.member and self.dice.chance(0.8):
            return Node(f"print super.{member.name}({', '.join('abc'[:len(member.parameters)])});")
        return Node(f"print super.{member.name}({self.arguments(member.parameters, place)});")

    def operation(self, place: Place) -> str:
        dice = self.dice
        sign = dice.choice(self.hierarchy.signs)
        left, right = (dice.choice(place.objects).text for _ in range(2))
        if sign[0] == "[":
            return f"print {left}[1];" if sign == "[]" else f"{left}[1] = {dice.string()};"
        if sign in "<>" and dice.chance(0.3):
            sign = "<" if sign == ">" else ">"
        left, right = dice.weighted([(3, (left, right)), (1, (left, "2")), (1, ("2", right))])
        return f"print {left} {sign} {right};"

    def function_call(self, place: Place) -> str:
        function = self.dice.choice(self.functions)
        if self.dice.has("dotted-functions", 0.4):
            receiver = self.dice.choice(place.objects)
            if self.dice.chance(0.5):
                rest = self.arguments(function.parameters[1:], place)
                return f"print {receiver.text}.{function.name}({rest});"
            function = self.member_of(receiver, place, ("method",))
            function = Member(function.name, "method", parameters=[receiver.owner.name, *function.parameters])
        return f"print {function.name}({self.arguments(function.parameters, place)});"

    def method_value(self, place: Place) -> str:
        dice = self.dice
        receiver, other = self.receiver(place), self.receiver(place)
        member = self.member_of(receiver, place, ("method",))
        method = f"{receiver.text}.{member.name}"
        arguments = self.arguments(member.parameters, place)
        by_hand = ", ".join(filter(None, [other.text, arguments]))
        return dice.choice([
            f"print ({method})({arguments});",
            f"print ({method})({by_hand});",
            f"print same({method})({arguments});",
            f"print same({method})({by_hand});",
            f"print {dice.choice(receiver.owner.lineage()).name}.{member.name}({by_hand});",
            f"print {method} == {dice.choice([receiver, other]).text}.{member.name};",
            f"{other.text}.{member.name} = {method};",
        ])

    def function_literal(self, member: Member) -> str:
        tag = self.dice.word("f")
        parameters = [] if self.dice.has("mixed-functions", 0.7) else ["this"]
        parameters += list("abc"[:len(member.parameters)])
        shown = f"print {parameters[0]}; " if parameters and self.dice.chance(0.7) else ""
        return f'fun ({", ".join(parameters)}) {{ {shown}return "{tag}"; }}'

    def patch(self, place: Place) -> str:
        receiver = self.receiver(place)
        member = self.member_of(receiver, place, ("method",))
        assignment = f"{receiver.text}.{member.name} = {self.function_literal(member)};"
        if not member.parameters or self.dice.chance(0.6):
            return assignment
        # The argument replaces the method that is about to get it.
        arguments = [f"(fun () {{ {assignment} return {self.dice.string()}; }})()"]
        arguments += [self.dice.string() for _ in member.parameters[1:]]
        return f"print {receiver.text}.{member.name}({', '.join(arguments)});"

    def class_assignment(self, place: Place) -> str:
        owner = self.dice.choice(self.hierarchy.owners)
        member = self.member_of(Value(owner.name, self.dice.choice(self.hierarchy.owners)), place)
        value = (self.function_literal(member) if member.kind == "method"
                 else self.field_value(member.name, place))
        return f"{owner.name}.{member.name} = {value};"

    def new_parent(self, place: Place) -> str:
        literals = [each.name for each in self.hierarchy.owners if each.is_literal] or [place.objects[0].text]
        return f"setParents({self.dice.choice(place.objects).text}, [{self.dice.choice(literals)}]);"

    def type_test(self, place: Place) -> str:
        return f"print isa({self.receiver(place).text}, {self.dice.choice(self.hierarchy.owners).name});"
