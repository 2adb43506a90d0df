#pragma once

#include "paralox/tools/lab/translate/writing/writer.hpp"

namespace paralox::lab::translation {

// A list is a vector that can grow. The fact `falses` says that false is `:false`, and not nil.
inline constexpr std::string_view kLispPhrases = R"book(
nil => nil
true => t
false if:falses => :false
false => nil
= => (setf %0 %1)
?: => (if %0 %1 %2)
&& => (and %f0 %f1)
|| => (or %f0 %f1)
not => (not %0)
truth !bool => <<%0|(not %0)>>
truth if:falses => <<($truthy %0)|(not ($truthy %0))>>
truth => <<%0|(not %0)>>
and !bool => (and %f0 %f1)
or !bool => (or %f0 %f1)
and,or if:falses => none
and => (and %f0 %f1)
or => (or %f0 %f1)
both => ($both %0 (lambda () %1))
either => ($either %0 (lambda () %1))

int whole? => %0
int => (round %0)
key whole|string|bool|list|map|object|function|class? => %0
key => ($key %0)
negate => (- %0)
== number number => (<<=|/=>> %0 %1)
== !number => <<(equal %0 %1)|(not (equal %0 %1))>>
== any !number => <<(equal %0 %1)|(not (equal %0 %1))>>
== => <<($same %0 %1)|(not ($same %0 %1))>>
+ !string => (+ %0 %1)
+ string string => (concatenate 'string %f0 %f1)
+ => ($add %0 %1)
/ any nonzero => (/ (float %0 1d0) %1)
/ => ($divide %0 %1)
% whole positive => (rem %0 %1)
% => ($remainder %0 %1)
-,*,<,<=,>,>= => (%o %0 %1)
method+ => plus
method- => minus
method* => times
method/ => over
method% => modulo
method< => below
method<= => upto
method> => above
method>= => from
method[] => item
method[]= => setItem
class:Number => number
class:String => string
class:List => vector
class:Map => hash-table
class:Function => function
class:Class => class
class:Nil => null

keyed => ok
[] map? => (values (gethash %k1 %0))
[] list? => (elt %0 %i1)
[] string? => (string (char %0 %i1))
[] => ($at %0 %1)
[]= map? => (setf (gethash %k1 %0) %2)
[]= list? => (setf (elt %0 %i1) %2)
each list? => %0
each string? => ($split %0 "")
each map? => ($keys %0)

print bool => ($show (or %0 :false))
print whole => (format t "~d~%" %0)
print => ($show %0)
print_error => (write-line ($text %0) *error-output*)
str bool => ($text (or %0 :false))
str => ($text %0)
error => (error "~a" ($text %0))
exit => (sb-ext:exit :code %i0)
clock => (/ (float (get-internal-run-time) 1d0) internal-time-units-per-second)
len list|string? => (length %0)
len map? => (hash-table-count %0)
len => ($len %0)
push => ($add_item %0 %1)
pop => (vector-pop %0)
remove list? => ($remove_item %0 %i1)
remove map? => ($remove_key %0 %k1)
slice string? => (subseq %0 %i1 %i2)
slice list? => ($grown (subseq %0 %i1 %i2))
sort/1 => ($sort_items %0 #'$compare)
sort/2 => ($sort_items %0 %1)
map => ($grown (map 'vector %1 %0))
filled => (make-array %i0 :initial-element %1 :adjustable t :fill-pointer t)
indexOf string? => (search %1 %0)
indexOf list? => (position %1 %0 :test #'$same)
Map => (make-hash-table :test #'equal)
has map? => (nth-value 1 (gethash %k1 %0))
chr => (string (code-char %i0))
ord => (char-code (char %0 0))
floor => (values (floor %0))
ceil => (values (ceiling %0))
abs => (abs %0)
sqrt unsigned => (sqrt (float %0 1d0))
sqrt => ($square_root %0)
sin,cos => (%o (float %0 1d0))
pow => (expt (float %0 1d0) (float %1 1d0))
min,max => (%o %0 %1)
bitAnd => (logand %i0 %i1)
bitOr => (logior %i0 %i1)
bitXor => (logxor %i0 %i1)
readLine => (values (read-line *standard-input* nil))
isa => (typep %0 %1)
isa:Number => (numberp %0)
isa:String => (stringp %0)
isa:Function => (functionp %0)
isa:Nil => (null %0)
isa:Bool => (typep %0 '(member t :false))
isa:List => (typep %0 '(vector t))
isa:Map => (hash-table-p %0)

== traps
(sb-int:set-floating-point-modes :traps nil)  ; Division by zero gives inf.
== grown
(defun $grown (all)
  (make-array (length all) :initial-contents all :adjustable t :fill-pointer t))
== items
(defun $items (&rest all) ($grown all))
== keys
(defun $keys (table) ($grown (loop for key being the hash-keys of table collect key)))
== number_text
(defun $number_text (n)
  (cond ((sb-ext:float-nan-p n) "nan")
        ((sb-ext:float-infinity-p n) (if (plusp n) "inf" "-inf"))
        ((minusp (float-sign n)) (format nil "-~a" ($number_text (- n))))
        ((zerop n) "0")
        (t (multiple-value-bind (point digits) (sb-impl::flonum-to-digits n)
             (cond ((not (< -6 point 22))
                    (format nil "~a~:[.~;~]~ae~@d" (char digits 0) (= (length digits) 1) (subseq digits 1) (1- point)))
                   ((<= point 0) (format nil "0.~v,,,'0a~a" (- point) "" digits))
                   ((>= point (length digits)) (format nil "~v,,,'0a" point digits))
                   (t (format nil "~a.~a" (subseq digits 0 point) (subseq digits point))))))))
== text
?!nests (defun $text (value)
?nests (defun $text (value &optional nested)
  (typecase value
    (null "nil")
?bool     (symbol (if (eq value t) "true" "false"))
?fraction     (number ($number_text (float value 1d0)))
?nests     (string (if nested (format nil "\"~a\"" value) value))
?list     (vector (format nil "[~{~a~^, ~}]" (map 'list (lambda (item) ($text item t)) value)))
?map     (hash-table (format nil "{~{~a: ~a~^, ~}}"
?map                         (loop for k being the hash-keys of value using (hash-value v)
?map                               collect ($text k t) collect ($text v t))))
?function     (function "<fn>")
?class     (class ($class_text value))
?object     (standard-object (format nil "~a instance" ($class_text (class-of value))))
    (t (princ-to-string value))))
== class_text
?!renamed (defun $class_text (class) (princ-to-string (class-name class)))
?renamed (defun $class_text (class) (string-right-trim "_" (princ-to-string (class-name class))))
== show
(defun $show (value) (write-line ($text value)) nil)
== construct
(defun $construct (class &rest arguments) (apply #'init (make-instance class) arguments))
== bool
(defun $bool (test) (if test t :false))
== truthy
(defun $truthy (value) (not (member value '(nil :false))))
== both
(defun $both (left right) (if ($truthy left) (funcall right) left))
== either
(defun $either (left right) (if ($truthy left) left (funcall right)))
== same
(defun $same (a b) (if (and (numberp a) (numberp b)) (= a b) (equal a b)))
== add
(defun $add (a b) (if (and (stringp a) (stringp b)) (concatenate 'string a b) (+ a b)))
== divide
(defun $divide (a b) (/ (float a 1d0) (float b 1d0)))  ; Without the $traps, see above.
== remainder
(defun $remainder (a b) (if (zerop b) ($divide 0 b) (* (rem (rational a) (rational b)) (if (floatp (+ a b)) 1d0 1))))
== square_root
(defun $square_root (n) (if (minusp n) ($divide 0 (- n n)) (sqrt (float n 1d0))))
== key
(defun $key (value) (if (numberp value) (float value 1d0) value))
== len
(defun $len (holder) (if (hash-table-p holder) (hash-table-count holder) (length holder)))
== at
(defun $at (holder index)
  (etypecase holder
    (hash-table (values (gethash index holder)))
    (string (string (char holder (round index))))
    (vector (elt holder (round index)))))
== add_item
(defun $add_item (all item) (vector-push-extend item all) nil)
== insert
(defun $insert (all index item)
  (vector-push-extend item all)
  (replace all all :start1 (1+ (round index)) :start2 (round index))
  (setf (elt all (round index)) item)
  nil)
== remove_item
(defun $remove_item (all index)
  (prog1 (elt all index) (replace all all :start1 index :start2 (1+ index)) (vector-pop all)))
== remove_key
(defun $remove_key (table key)
  (let ((removed (gethash key table))
        (kept (loop for k being the hash-keys of table using (hash-value v) unless (equal k key) collect (cons k v))))
    (clrhash table)  ; A new key would otherwise take the old one's place in the order.
    (loop for (k . v) in kept do (setf (gethash k table) v))
    removed))
== compare
(defun $compare (a b)
  (if (stringp a) (cond ((string< a b) -1) ((string> a b) 1) (t 0)) (cond ((< a b) -1) ((> a b) 1) (t 0))))
== sort_items
(defun $sort_items (all order)
  (replace all (stable-sort (copy-seq all) (lambda (a b) (minusp (funcall order a b)))))
  nil)
== filter
(defun $filter (all keep) ($grown (remove-if-not (lambda (item) ($truthy (funcall keep item))) all)))
== join
(defun $join (all separator)
  (with-output-to-string (out)
    (loop for item across all for gap = "" then separator do (format out "~a~a" gap ($text item)))))
== split
(defun $split (whole separator)
  ($grown (if (string= separator "")
             (map 'vector #'string whole)
             (loop for start = 0 then (+ end (length separator))
                   for end = (search separator whole :start2 start)
                   collect (subseq whole start end) while end))))
== attempt
(defun $attempt (action &optional (handler #'identity))
  (handler-case (funcall action)
    (serious-condition (failure) (funcall handler (or (ignore-errors (princ-to-string failure)) "error")))))
)book";

inline constexpr Dialect kLisp{
    .title = "Common Lisp",
    .commentMark = ";;",
    .phrasebook = kLispPhrases,
    // All that SBCL's package CL-USER has, of the names that Lox can spell.
    .keywords =
        "abort abs acons acos acosh addr adjoin alien alphanumericp and append apply apropos aref arg "
        "array arrayp ash asin asinh assert assoc atan atanh atom backtrace bignum bit block boole "
        "boolean boundp break butlast byte caaaar caaadr caaar caadar caaddr caadr caar cadaar cadadr "
        "cadar caddar cadddr caddr cadr car cas case cast catch ccase cdaaar cdaadr cdaar cdadar cdaddr "
        "cdadr cdar cddaar cddadr cddar cdddar cddddr cdddr cddr cdr ceiling cerror char character "
        "characterp cis class close clrhash coerce compile complement complex complexp concatenate cond "
        "condition conjugate cons consp constantly constantp continue cos cosh count create ctypecase "
        "debug decf declaim declaration declare defclass defconstant defgeneric defglobal defmacro "
        "defmethod defpackage defparameter defsetf defstruct deftype defun defvar delete denominator "
        "deprecated deref describe directory disassemble do documentation dolist dotimes double dpb "
        "dribble ecase ed eighth elt endp enum eq eql equal equalp error etypecase eval evenp every exit "
        "exp export expt fboundp fceiling fdefinition ffloor fifth fill finalize find first fixnum flet "
        "float floatp floor fmakunbound format formatter fourth fround ftruncate ftype funcall function "
        "functionp gc gcd gensym gentemp get getf gethash global go identity if ignorable ignore imagpart "
        "import incf inline inspect int integer integerp intern intersection isqrt keyword keywordp "
        "labels lambda last lcm ldb ldiff length let list listen listp load locally log logand logandc1 "
        "logandc2 logbitp logcount logeqv logior lognand lognor lognot logorc1 logorc2 logtest logxor "
        "long loop macroexpand macrolet makunbound map mapc mapcan mapcar mapcon maphash mapl maplist max "
        "member merge method min minusp mismatch mod namestring nbutlast nconc nil nintersection ninth "
        "not notany notevery notinline nreconc nreverse nsublis nsubst nsubstitute nth nthcdr null number "
        "numberp numerator nunion oddp open optimize or otherwise overwrite package packagep pairlis "
        "pathname pathnamep phase pi plusp pop position pprint prin1 princ print proclaim profile prog "
        "prog1 prog2 progn progv provide psetf psetq purify push pushnew quit quote random rassoc ratio "
        "rational rationalize rationalp read readtable readtablep real realp realpart reduce rem remf "
        "remhash remove remprop rename replace report require reset rest restart retry return revappend "
        "reverse room rotatef round rplaca rplacd safety satisfies sbit schar search second sequence set "
        "setf setq seventh shadow shiftf short signal signed signum sin sinh sixth sleep slot some sort "
        "space special speed sqrt standard step stream streamp string stringp struct structure sublis "
        "subseq subsetp subst substitute subtypep supersede svref sxhash symbol symbolp t tagbody tailp "
        "tan tanh tenth terpri the third throw time timeout timer trace truename truncate type typecase "
        "typep typexpand unexport unintern union unless unprofile unsigned untrace values var variable "
        "vector vectorp void warn warning when word write zerop ",
    .hasCompoundAssignment = false,
    .membersHideHelpers = true};

}  // namespace paralox::lab::translation
