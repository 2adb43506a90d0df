;;; Runs each file that is named, and says how it ended. See batches.py.

(dolist (path (rest sb-ext:*posix-argv*))
  (let ((*package* (make-package path :use '("COMMON-LISP"))))
    (format t "@@ ~a~%"
            (handler-case (handler-bind ((warning #'muffle-warning))
                            (load path)
                            "FINISHED")
              (serious-condition (problem)
                (format nil "FAILED ~a" (substitute #\Space #\Newline (princ-to-string problem))))))))
