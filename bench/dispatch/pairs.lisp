;;; Twin of pairs.lox.
(load (merge-pathnames "common.lisp" *load-truename*))

(defgeneric collide (a b))
(defmethod collide ((a body) (b body)) (+ *bonus* 1))
(defmethod collide ((a rock) (b rock)) (+ *bonus* 2))
(defmethod collide ((a rock) (b ship)) (+ *bonus* 3))
(defmethod collide ((a ship) (b rock)) (+ *bonus* 4))
(defmethod collide ((a ship) (b ship)) (+ *bonus* 5))
(defmethod collide ((a missile) (b body)) (+ *bonus* 6))
(defmethod collide ((a missile) (b ship)) (+ *bonus* 7))
(defmethod collide ((a missile) (b missile)) (+ *bonus* 8))
(defmethod collide ((a comet) (b comet)) (+ *bonus* 9))
(defmethod collide ((a comet) (b cruiser)) (+ *bonus* 10))
(defmethod collide ((a cruiser) (b rock)) (+ *bonus* 11))
(defmethod collide ((a cruiser) (b missile)) (+ *bonus* 12))

(defun sweep (firsts seconds)
  (declare (simple-vector firsts seconds) (optimize (speed 3)))
  (loop for a across firsts
        for b across seconds
        sum (the fixnum (collide a b)) fixnum))

(time-sweeps #'sweep (draw) (draw))
