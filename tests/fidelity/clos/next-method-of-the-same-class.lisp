(defclass printer () ())
(defclass laser (printer) ())

(defgeneric show (printer value)
  (:method ((printer printer) value) "printer")
  (:method ((printer laser) value) (format nil "laser ~a" (call-next-method)))
  (:method ((printer laser) (value number)) (format nil "number ~a" (call-next-method))))

(write-line (show (make-instance 'laser) 1))
