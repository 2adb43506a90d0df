;;; Twin of constant_pairs.lox.
(load (merge-pathnames "common.lisp" *load-truename*))

(defgeneric collide (a b))
(defmethod collide ((a body) (b body)) 1)
(defmethod collide ((a rock) (b rock)) 2)
(defmethod collide ((a rock) (b ship)) 3)
(defmethod collide ((a ship) (b rock)) 4)
(defmethod collide ((a ship) (b ship)) 5)
(defmethod collide ((a missile) (b body)) 6)
(defmethod collide ((a missile) (b ship)) 7)
(defmethod collide ((a missile) (b missile)) 8)
(defmethod collide ((a comet) (b comet)) 9)
(defmethod collide ((a comet) (b cruiser)) 10)
(defmethod collide ((a cruiser) (b rock)) 11)
(defmethod collide ((a cruiser) (b missile)) 12)

(defun sweep (firsts seconds)
  (declare (simple-vector firsts seconds) (optimize (speed 3)))
  (loop for a across firsts
        for b across seconds
        sum (the fixnum (collide a b)) fixnum))

(time-sweeps #'sweep (draw) (draw))
