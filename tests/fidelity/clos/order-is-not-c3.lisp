(defclass boat () ())
(defclass day-boat (boat) ())
(defclass wheel-boat (boat) ())
(defclass engineless (day-boat) ())
(defclass pedal-boat (engineless wheel-boat) ())
(defclass catamaran (day-boat) ())
(defclass pedalo (pedal-boat catamaran) ())

(defgeneric kind (boat)
  (:method ((boat day-boat)) "day boat")
  (:method ((boat wheel-boat)) "wheel boat"))

(write-line (kind (make-instance 'pedal-boat)))
(write-line (kind (make-instance 'pedalo)))
