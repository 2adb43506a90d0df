#pragma once

// The instruction set. The enum, the verifier, the disassembler and the loader all come from this list.
//
// An instruction has three 16-bit operands a, b, c, a 32-bit operand k, and perhaps a jump. The columns
// give the kind of each (see `Operand`), and then how control leaves it (see `Flow`).
// clang-format off
#define PARALOX_OPCODES(X) \
  X(Move,              Out,  In,     None,  None,     Next)   /* a = b */ \
  X(LoadConstant,      Out,  None,   None,  Constant, Next)   \
  X(GetGlobal,         Out,  None,   None,  Global,   Next)   \
  X(PeekGlobal,        Out,  None,   None,  Global,   Next)   /* unset instead of an error */ \
  X(SetGlobal,         In,   None,   None,  Global,   Next)   \
  X(DefineGlobal,      In,   None,   None,  Global,   Next)   \
  X(BindDynamic,       In,   None,   None,  Global,   Next)   /* define, saving what was there */ \
  X(UnbindDynamic,     None, None,   Count, None,     Next)   /* undo the last c of those */ \
  X(Turn,              In,   In,     Count, None,     Next)   /* the value b goes on for switch a, or off if c is 0 */ \
  X(TurnBack,          None, None,   None,  None,     Next)   \
  X(NewBox,            Out,  In,     None,  None,     Next)   \
  X(GetBox,            Out,  In,     None,  None,     Next)   \
  X(SetBox,            In,   In,     None,  None,     Next)   /* box a holds b */ \
  X(GetCapture,        Out,  None,   Capture, None,   Next)   \
  X(SetCapture,        In,   None,   Capture, None,   Next)   \
  X(GetCaptureOf,      Out,  In,     Count, None,     Next)   /* a = capture c of a declarer's closure b */ \
  X(GetOuter,          Out,  Outer,  Count, None,     Next)   /* a = register b, c declarers out */ \
  X(SetOuter,          In,   Outer,  Count, None,     Next)   \
  X(CheckDefined,      In,   None,   None,  Name,     Next)   \
  X(Closure,           Out,  None,   None,  Function, Next)   \
  X(TypedClosure,      Out,  Window, None,  Function, Next)   /* annotations from b on */ \
  X(TopGeneric,        Out,  None,   None,  Name,     Next)   \
  X(NewGeneric,        Out,  In,     None,  Name,     Next)   /* b is the enclosing one, or nil */ \
  X(AddMethod,         In,   In,     None,  None,     Next)   /* generic a gains b */ \
  X(ForwardType,       Out,  None,   None,  Name,     Next)   /* stands for a class that is declared later */ \
  X(CompleteType,      In,   In,     None,  None,     Next)   /* a stood for the class b */ \
  X(Add,               Out,  In,     In,    None,     Next)   \
  X(Subtract,          Out,  In,     In,    None,     Next)   \
  X(Multiply,          Out,  In,     In,    None,     Next)   \
  X(Divide,            Out,  In,     In,    None,     Next)   \
  X(Remainder,         Out,  In,     In,    None,     Next)   \
  X(AddK,              Out,  In,     None,  Number,   Next)   \
  X(SubtractK,         Out,  In,     None,  Number,   Next)   \
  X(MultiplyK,         Out,  In,     None,  Number,   Next)   \
  X(DivideK,           Out,  In,     None,  Number,   Next)   \
  X(RemainderK,        Out,  In,     None,  Number,   Next)   \
  X(Negate,            Out,  In,     None,  None,     Next)   \
  X(Not,               Out,  In,     None,  None,     Next)   \
  X(Equal,             Out,  In,     In,    None,     Next)   \
  X(NotEqual,          Out,  In,     In,    None,     Next)   \
  X(Less,              Out,  In,     In,    None,     Next)   \
  X(LessEqual,         Out,  In,     In,    None,     Next)   \
  X(Jump,              None, None,   None,  None,     Always) \
  X(IfSet,             In,   None,   None,  None,     Branch) \
  X(IfPlain,           In,   In,     None,  None,     Branch) /* neither is an object */ \
  X(IfMore,            In,   In,     None,  None,     Branch) /* a is an index of the list or string b */ \
  X(IfTrue,            In,   None,   None,  None,     Branch) /* from here, each is followed by its opposite */ \
  X(IfFalse,           In,   None,   None,  None,     Branch) \
  X(IfEqual,           In,   In,     None,  None,     Branch) \
  X(IfNotEqual,        In,   In,     None,  None,     Branch) \
  X(IfEqualK,          In,   None,   None,  Number,   Branch) \
  X(IfNotEqualK,       In,   None,   None,  Number,   Branch) \
  X(IfSame,            In,   None,   None,  Constant, Branch) /* nil, true or false */ \
  X(IfNotSame,         In,   None,   None,  Constant, Branch) \
  X(IfText,            In,   None,   None,  String,   Branch) \
  X(IfNotText,         In,   None,   None,  String,   Branch) \
  X(IfLess,            In,   In,     None,  None,     Branch) \
  X(IfNotLess,         In,   In,     None,  None,     Branch) \
  X(IfLessEqual,       In,   In,     None,  None,     Branch) \
  X(IfNotLessEqual,    In,   In,     None,  None,     Branch) \
  X(IfLessK,           In,   None,   None,  Number,   Branch) \
  X(IfNotLessK,        In,   None,   None,  Number,   Branch) \
  X(IfLessEqualK,      In,   None,   None,  Number,   Branch) \
  X(IfNotLessEqualK,   In,   None,   None,  Number,   Branch) \
  X(IfGreaterK,        In,   None,   None,  Number,   Branch) \
  X(IfNotGreaterK,     In,   None,   None,  Number,   Branch) \
  X(IfGreaterEqualK,   In,   None,   None,  Number,   Branch) \
  X(IfNotGreaterEqualK, In,  None,   None,  Number,   Branch) \
  X(NewList,           Out,  Window, Count, None,     Next)   /* c items from b on */ \
  X(ExtendList,        In,   Window, Count, None,     Next)   \
  X(Items,             Out,  In,     None,  None,     Next)   /* the list or string that a loop over b indexes */ \
  X(GetIndex,          Out,  In,     In,    None,     Next)   /* a = b[c] */ \
  X(SetIndex,          In,   In,     In,    None,     Next)   /* b[c] = a */ \
  X(NewWord,           Out,  None,   None,  Name,     Next)   \
  X(GetField,          Out,  None,   In,    Site,     Next)   /* a = c.name */ \
  X(SetField,          In,   None,   In,    Site,     Next)   /* c.name = a, or a member of literal c */ \
  X(GetMember,         Out,  Window, In,    Site,     Next)   /* c.name, with a home, a local generic or a declared type */ \
  X(SetMember,         In,   Window, In,    Site,     Next)   /* c.name = a, with a declared type */ \
  X(Check,             In,   None,   In,    Site,     Next)   /* a must suit the annotation c */ \
  X(TypeOf,            Out,  Window, In,    Site,     Next)   /* the declared type of the look-up that follows */ \
  X(Create,            Out,  Window, None,  Site,     Next)   /* a class or literal, without its members */ \
  X(Call,              Out,  Window, In,    Site,     Next)   /* a = c(arguments) */ \
  X(Send,              Out,  Window, In,    Site,     Next)   /* a = c.name(arguments) */ \
  X(CallLifted,        Out,  Window, Count, Function, Next)   /* its declarer is c declarers out */ \
  X(Enter,             Out,  Window, Capture, Count,  Next)   /* a function that is known to fit: see `StepParameters` */ \
  X(Become,            In,   In,     None,  None,     Next)   /* the object a is now an instance of b */ \
  X(Await,             Out,  Window, None,  None,     Next)   /* never runs: a call that the engine made returns to it */ \
  X(Perform,           Out,  Window, None,  None,     Branch) /* the next command; jumps if there is none */ \
  X(Note,              In,   None,   None,  Note,     Next)   /* only in code for an observer */ \
  X(Print,             In,   None,   None,  None,     Next)   \
  X(Decide,            In,   None,   None,  None,     Leave)  /* returns to a comparison, which jumps by a */ \
  X(Return,            In,   None,   None,  None,     Leave)  \
  X(ReturnK,           None, None,   None,  Constant, Leave)
// clang-format on
