;;; Twin of triples.lox.
(load (merge-pathnames "common.lisp" *load-truename*))

(defgeneric pile-up (a b c))
(defmethod pile-up ((a body) (b body) (c body)) (+ *bonus* 1))
(defmethod pile-up ((a rock) (b body) (c rock)) (+ *bonus* 2))
(defmethod pile-up ((a rock) (b ship) (c ship)) (+ *bonus* 3))
(defmethod pile-up ((a rock) (b rock) (c rock)) (+ *bonus* 4))
(defmethod pile-up ((a comet) (b rock) (c comet)) (+ *bonus* 5))
(defmethod pile-up ((a ship) (b body) (c body)) (+ *bonus* 6))
(defmethod pile-up ((a ship) (b rock) (c body)) (+ *bonus* 7))
(defmethod pile-up ((a ship) (b ship) (c missile)) (+ *bonus* 8))
(defmethod pile-up ((a cruiser) (b rock) (c ship)) (+ *bonus* 9))
(defmethod pile-up ((a missile) (b body) (c ship)) (+ *bonus* 10))
(defmethod pile-up ((a missile) (b body) (c rock)) (+ *bonus* 11))
(defmethod pile-up ((a missile) (b missile) (c cruiser)) (+ *bonus* 12))

(defun sweep (firsts seconds thirds)
  (declare (simple-vector firsts seconds thirds) (optimize (speed 3)))
  (loop for a across firsts
        for b across seconds
        for c across thirds
        sum (the fixnum (pile-up a b c)) fixnum))

(time-sweeps #'sweep (draw) (draw) (draw))
