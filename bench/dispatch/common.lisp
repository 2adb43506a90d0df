;;; The classes, operands and timing that the CLOS twins share.
(defconstant +count+ 250000)
(defconstant +passes+ 60)

(declaim (type (unsigned-byte 16) *bonus*))
(sb-ext:defglobal *bonus* 1)

(defvar *seed* 2024)
(defun next-random (limit)
  (setf *seed* (mod (* *seed* 16807) 2147483647))
  (mod *seed* limit))

(defclass body () ())
(defclass rock (body) ())
(defclass comet (rock) ())
(defclass ship (body) ())
(defclass cruiser (ship) ())
(defclass missile (body) ())

(defvar *bodies* (map 'vector #'make-instance '(body rock comet ship cruiser missile)))
(defun draw ()
  (map-into (make-array +count+) (lambda () (svref *bodies* (next-random 6)))))

(defun wall-clock ()
  "Seconds, as Paralox's clock() counts them. GET-INTERNAL-REAL-TIME ticks too coarsely."
  (multiple-value-bind (seconds microseconds) (sb-ext:get-time-of-day)
    (+ seconds (/ microseconds 1000000))))

(defun time-sweeps (sweep &rest operands)
  "Prints a checksum, then the seconds of the timed passes. The first pass fills the caches and is not timed."
  (let* ((warm-up (apply sweep operands))
         (start (wall-clock))
         (total (loop repeat +passes+ sum (apply sweep operands)))
         (elapsed (- (wall-clock) start)))
    (format t "~d~%~,6f~%" (+ warm-up total) elapsed)))
