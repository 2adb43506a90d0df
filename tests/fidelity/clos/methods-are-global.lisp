(defgeneric label (value)
  (:method (value) "anything"))

(defun install ()
  (defmethod label ((value number)) "a number"))

(install)
(write-line (label 1))
