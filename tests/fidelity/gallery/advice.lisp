(defclass document () ())
(defclass invoice (document) ())

(defgeneric save (document))
(defmethod save ((this document))
  (write-line "write")
  "saved")
(defmethod save ((this invoice)) (format nil "~a twice" (call-next-method)))

(defmethod save :before ((this document)) (write-line "lock"))
(defmethod save :after ((this document)) (write-line "unlock"))
(defmethod save :before ((this invoice)) (write-line "check the total"))
(defmethod save :after ((this invoice)) (write-line "mail a copy"))
(defmethod save :around ((this invoice)) (format nil "~a and audited" (call-next-method)))

(write-line (save (make-instance 'invoice)))
(write-line (save (make-instance 'document)))
